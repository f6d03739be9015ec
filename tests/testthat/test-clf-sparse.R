# Models pass over the cells that nearly all rows share. The same data in a form that has no such
# cells must give the same answers.

rare_counts <- function(rows, columns, seed) {
  withr::local_seed(seed)
  y <- gl(3, 1, rows)
  x <- matrix(stats::rpois(rows * columns, 0.03), rows)
  colnames(x) <- paste0("f", 1:columns)
  x[, 1:3] <- x[, 1:3] + outer(y, levels(y), "==") * stats::rbinom(rows, 1, 0.1)
  x[, 4:5] <- stats::rnorm(2 * rows, as.integer(y))
  x[sample(length(x), length(x) / 200)] <- NA
  list(x = x, y = y)
}

test_that("mostly-zero features classify as they do with a constant added", {
  data <- rare_counts(400, 60, 1)
  new <- rare_counts(50, 60, 2)$x
  new[1, ] <- 1
  for (classifier in list("lda", clf_logistic(lambda = 0.002), clf_svm("linear"), clf_svm("rbf"))) {
    found <- probabilities_of(data$x, data$y, classifier, Matrix::Matrix(new, sparse = TRUE))
    expect_identical(found, probabilities_of(data$x, data$y, classifier, new))
    expect_equal(found, probabilities_of(data$x + 1, data$y, classifier, new + 1), tolerance = 0.01)
  }
  expect_equal(
    probabilities_of(data$x, data$y, "lda", new),
    probabilities_of(data$x + 1, data$y, "lda", new + 1),
    tolerance = 1e-10
  )
})

test_that("so they do in the large models of naive Bayes and nearest neighbours", {
  data <- rare_counts(2100, 2000, 1)
  new <- rare_counts(40, 2000, 2)$x
  as_frame <- function(x) data.frame(x, flag = x[, 1] > 0, unflag = x[, 2] == 0)
  shifted <- function(x) replace(as_frame(x), seq_len(ncol(x)), as.data.frame(x + 1))
  for (classifier in c("naive_bayes", "knn")) {
    expect_equal(
      log(probabilities_of(as_frame(data$x), data$y, classifier, as_frame(new))),
      log(probabilities_of(shifted(data$x), data$y, classifier, shifted(new))),
      tolerance = 1e-8
    )
  }
})

test_that("rare levels and flags classify as their indicator columns do", {
  draw <- function(rows, seed) {
    withr::local_seed(seed)
    y <- gl(2, 1, rows)
    level <- sample(c(1:30, rep(31, 4), NA), rows, TRUE) + (y == 2 & stats::runif(rows) < 0.3)
    flag <- function() replace(stats::runif(rows) < 0.02 * as.integer(y), 2, NA)
    list(x = data.frame(level = factor(level, 40:1), on = flag(), off = !flag()), y = y)
  }
  for (first_is_rare in c(FALSE, TRUE)) {
    data <- draw(600, 1)
    data$x[1, c("on", "off")] <- list(first_is_rare, !first_is_rare)
    # With none common, a gap stands for a rare level.
    if (first_is_rare) data$x$level[data$x$level %in% 31][-(1:30)] <- NA
    new <- draw(200, 2)$x
    new$level[3] <- "40"
    seen <- table(droplevels(data$x$level))
    as_numbers <- function(x) {
      level <- replace(as.character(x$level), is.na(x$level), names(which.max(seen)))
      unname(cbind(outer(level, names(seen), "=="), x$on, x$off)) + 1
    }
    expect_equal(
      probabilities_of(data$x, data$y, clf_lda(0.1), new),
      probabilities_of(as_numbers(data$x), data$y, clf_lda(0.1), as_numbers(new)),
      tolerance = 1e-10
    )
  }
})

test_that("a sparse matrix too large to fill in is classified", {
  withr::local_seed(1)
  y <- gl(2, 1, 1e5)
  x <- Matrix::sparseMatrix(c(1:1e5, 1:1e5), c(y, sample(3:1e5, 1e5, TRUE)), x = 1)
  for (classifier in list("naive_bayes", clf_svm("linear"))) {
    model <- fit_classifier(x, y, classifier, "all")
    expect_identical(predict(model, x), y)
  }
})
