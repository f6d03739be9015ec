# Training on two thirds of the rows and classifying the rest: with all features, and in the jobs
# that end in `_20` with the 20 best by ANOVA. `x` may be a data frame with factors and gaps.
local({
  # Peers take neither gaps, factors nor constant columns, and are not charged for their removal.
  as_numbers <- function(x, train) {
    if (is.data.frame(x)) {
      expand <- function(column) {
        if (is.numeric(column)) {
          return(replace(column, is.na(column), mean(column[train], na.rm = TRUE)))
        }
        commonest <- names(which.max(table(column[train])))
        column <- factor(replace(as.character(column), is.na(column), c(commonest, "none")[1]))
        diag(nlevels(column))[column, -1, drop = FALSE]
      }
      x <- do.call(cbind, lapply(unname(x), expand))
    }
    x[, which(apply(x[train, , drop = FALSE], 2, stats::var) > 0), drop = FALSE]
  }

  best_columns <- function(x, y, count) {
    x <- scale(x)
    utils::head(order(-colSums(rowsum(x, y)^2 / tabulate(y))), count)
  }

  # Mostly-zero data go as a sparse matrix to whatever can scale one.
  stored <- function(x) {
    if (is.matrix(x) && mean(x == 0) > 0.9) Matrix::Matrix(x, sparse = TRUE) else x
  }

  on_split <- function(fit_and_predict, features, store = identity, takes_frames = FALSE) {
    list(fit_and_predict, features, store, takes_frames)
    function(data) {
      train <- seq_along(data$y) %% 3 != 0
      y <- droplevels(data$y[train])
      x <- data$x
      if (is.data.frame(x)) x <- x[vapply(x, nlevels, 0L) < nrow(x) / 2] # identifiers
      if (!all(takes_frames, is.data.frame(x), features == Inf)) x <- as_numbers(x, train)
      if (is.finite(features)) x <- x[, best_columns(x[train, ], y, features)]
      new <- store(x[!train, ])
      x <- store(x[train, ])
      function() suppressWarnings(fit_and_predict(x, y, new))
    }
  }

  ours <- function(make_classifier, features) {
    force(make_classifier)
    fit_and_predict <- function(x, y, new) {
      stats::predict(featsemble::fit_classifier(x, y, make_classifier(), "all"), new)
    }
    on_split(fit_and_predict, features, stored, takes_frames = TRUE)
  }

  # The peer is not charged for calibrating probabilities, which ours does.
  svm_job <- function(kernel, peer_kernel, features) {
    list(kernel, peer_kernel)
    peer <- function(x, y, new) {
      stats::predict(e1071::svm(x, y, kernel = peer_kernel, fitted = FALSE), new)
    }
    list(
      ours = ours(function() featsemble::clf_svm(kernel), features),
      peers = list(e1071 = on_split(peer, features))
    )
  }

  by_mass <- function(x, y, new) stats::predict(MASS::lda(x, y), new)

  # The peer comes down to our default penalty by halves: from a cold start it may not converge.
  by_glmnet <- function(x, y, new) {
    family <- if (nlevels(y) == 2) "binomial" else "multinomial"
    lambda <- min(0.05, 0.2 * sqrt(ncol(x)) / nrow(x))
    path <- lambda * 2^(floor(log2(0.4 / lambda)):0)
    fit <- glmnet::glmnet(x, y, family, alpha = 0.5, lambda = path)
    stats::predict(fit, new, s = lambda, type = "class")
  }

  jobs_on <- function(features) {
    list(
      clf_lda = list(
        ours = ours(function() featsemble::clf_lda(), features),
        peers = list(MASS = on_split(by_mass, features))
      ),
      clf_svm_linear = svm_job("linear", "linear", features),
      clf_svm_rbf = svm_job("rbf", "radial", features),
      clf_logistic = list(
        ours = ours(function() featsemble::clf_logistic(), features),
        peers = list(glmnet = on_split(by_glmnet, features, stored))
      )
    )
  }
  selected <- jobs_on(20)
  c(jobs_on(Inf), stats::setNames(selected, paste0(names(selected), "_20")))
})
