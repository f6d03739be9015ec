# Classes that overlap, in `p` correlated columns of different scales, a fifth of them mostly zero.
overlapping <- function(n, p, classes, seed = 1) {
  withr::local_seed(seed)
  y <- factor(sample(letters[seq_len(classes)], n, replace = TRUE, prob = seq_len(classes) + 1))
  x <- matrix(rnorm(n * p), n) + rnorm(n) + sin(outer(as.integer(y), seq_len(p)))
  x[col(x) %% 5 == 0 & runif(n * p) > 0.15] <- 0
  x <- x * rep(seq_len(p), each = n)
  colnames(x) <- paste0("f", seq_len(p))
  train <- seq_len(n) <= n / 2
  list(x = x[train, ], y = y[train], new = x[!train, ], truth = y[!train])
}

# What a classifier that learns from some rows, with copies, says of the rest.
probabilities_from <- function(data, classifier, train) {
  rest <- setdiff(seq_along(data$y), train)
  study <- evaluate_methods(
    as_dataset(data$x, data$y), "all", classifier,
    resampling = split_custom(train, rest), metrics = "accuracy", seed = 1
  )
  unname(as.matrix(study_predictions(study)[paste0("prob_", levels(data$y))]))
}

# The discriminant of the help page, with its p x p matrix.
plain_lda <- function(x, y, new, shrinkage = NULL) {
  x <- scale(x)
  new <- scale(new, attr(x, "scaled:center"), attr(x, "scaled:scale"))
  means <- rowsum(x, y) / tabulate(y)
  d <- nrow(x) - nlevels(y)
  p <- ncol(x)
  pooled <- crossprod(x - means[y, ]) / d
  trace <- sum(diag(pooled))
  squares <- sum(pooled^2)
  shrinkage <- shrinkage %||%
    min(1, ((1 - 2 / p) * squares + trace^2) / ((d + 1 - 2 / p) * (squares - trace^2 / p)))
  weights <- solve((1 - shrinkage) * pooled + diag(shrinkage * trace / p, p), t(means))
  links <- t(t(new %*% weights) - colSums(weights * t(means)) / 2 + log(tabulate(y)))
  odds <- exp(links - apply(links, 1, max))
  odds / rowSums(odds)
}

test_that("the discriminant errs on 2 versicolor and 1 virginica of iris", {
  wrong <- classes_of(iris[1:4], iris$Species, "lda", iris) != iris$Species
  expect_identical(which(wrong), c(71L, 84L, 134L))
})

test_that("the discriminant has the posteriors of MASS, with factors and copies of columns too", {
  skip_if_not_installed("MASS")
  for (data in list(overlapping(300, 37, 4), overlapping(60, 2, 2))) {
    expected <- predict(MASS::lda(data$x, data$y), data$new)$posterior
    expect_equal(probabilities_of(data$x, data$y, "lda", data$new), expected, ignore_attr = TRUE)
    doubled <- function(x) cbind(x, copy = 3 * x[, 1])
    expect_equal(
      probabilities_of(doubled(data$x), data$y, "lda", doubled(data$new)), expected,
      tolerance = 1e-4, ignore_attr = TRUE
    )
  }
  cars <- transform(mtcars[c("wt", "cyl", "vs")], cyl = factor(cyl), vs = vs == 1)
  expected <- predict(MASS::lda(mtcars$am ~ ., cars))$posterior
  expect_equal(
    probabilities_of(cars, mtcars$am, "lda", cars), expected,
    tolerance = 1e-4, ignore_attr = TRUE
  )
})

test_that("on few rows the discriminant shrinks by its rule, from columns or from rows", {
  for (p in c(25, 41, 150)) {
    data <- overlapping(80, p, 3)
    for (shrinkage in list(NULL, 0.3, 1)) {
      expect_equal(
        log(probabilities_of(data$x, data$y, clf_lda(shrinkage), data$new)),
        log(plain_lda(data$x, data$y, data$new, shrinkage)),
        ignore_attr = TRUE
      )
    }
  }
})

test_that("a feature that is constant within classes decides the discriminant", {
  x <- data.frame(noise = sin(1:30), class = rep(1:3, 10))
  expect_equal(probabilities_of(x, x$class, "lda", x[1:3, ]), diag(3), ignore_attr = TRUE)
})

test_that("logistic regression has the probabilities of glmnet", {
  skip_if_not_installed("glmnet")
  for (data in list(overlapping(300, 12, 2), overlapping(300, 12, 4), overlapping(120, 150, 3))) {
    family <- if (nlevels(data$y) == 2) "binomial" else "multinomial"
    for (alpha in c(0, 0.5, 1)) {
      peer <- exact_glmnet(data$x, data$y, family, alpha = alpha, lambda = 0.02)
      expected <- drop(predict(peer, data$new, type = "response"))
      if (family == "binomial") expected <- cbind(1 - expected, expected)
      ours <- probabilities_of(data$x, data$y, clf_logistic(alpha, 0.02), data$new)
      expect_lt(max(abs(ours - expected)), 1e-3)
    }
  }
})

test_that("logistic regression runs from glm() without a penalty to the priors with a vast one", {
  cars <- transform(mtcars[c("mpg", "cyl")], cyl = factor(cyl))
  fitted_at <- function(lambda) {
    probabilities_of(cars, mtcars$am, clf_logistic(lambda = lambda), cars)[, "1"]
  }
  expect_equal(fitted_at(0), unname(fitted(glm(mtcars$am ~ ., binomial, cars))), tolerance = 1e-6)
  expect_equal(fitted_at(100), rep(13 / 32, 32))
})

test_that("the default penalty follows the columns and rows", {
  for (case in list(c(p = 25, lambda = 0.02), c(p = 400, lambda = 0.05))) {
    data <- overlapping(100, case[["p"]], 3)
    expect_equal(
      probabilities_of(data$x, data$y, "logistic", data$new),
      probabilities_of(data$x, data$y, clf_logistic(lambda = case[["lambda"]]), data$new)
    )
  }
})

test_that("the likeliest class is the label of e1071's machine", {
  skip_if_not_installed("e1071")
  sets <- list(overlapping(400, 6, 2), overlapping(400, 11, 5), overlapping(120, 150, 3))
  settings <- list(
    list("linear"), list("linear", cost = 0.05), list("rbf"), list("rbf", cost = 10, gamma = 0.02)
  )
  for (data in sets) {
    for (setting in settings) {
      kernel <- c(linear = "linear", rbf = "radial")[[setting[[1]]]]
      peer <- do.call(e1071::svm, c(list(data$x, data$y, kernel = kernel), setting[-1]))
      expected <- predict(peer, data$new, decision.values = TRUE)
      is_clear <- apply(abs(attr(expected, "decision.values")), 1, min) > 0.01
      ours <- probabilities_of(data$x, data$y, do.call(clf_svm, setting), data$new)
      expect_gt(mean(is_clear), 0.7)
      expect_identical(max.col(ours, "first")[is_clear], as.integer(expected)[is_clear])
    }
  }
})

test_that("a machine's log odds are a multiple of e1071's decisions, with indicators unscaled", {
  skip_if_not_installed("e1071")
  cars <- transform(mtcars[c("mpg", "qsec", "carb", "vs")], carb = factor(carb), vs = vs == 1)
  columns <- cbind(scale(cars[1:2]), model.matrix(~ carb - 1, cars), cars$vs)
  for (kernel in c("linear", "rbf")) {
    peer <- e1071::svm(
      columns, factor(mtcars$am),
      kernel = sub("rbf", "radial", kernel), gamma = 1 / 4, scale = FALSE, tolerance = 1e-8
    )
    odds <- qlogis(probabilities_of(cars, mtcars$am, clf_svm(kernel), cars)[, "1"])
    decisions <- drop(peer$decision.values)
    expect_lt(max(abs(odds * sum(decisions^2) / sum(odds * decisions) - decisions)), 0.005)
  }
})

test_that("the highest cost gives e1071's decisions, though equal rows differ in class", {
  skip_if_not_installed("e1071")
  rows <- c(51:150, 51:60)
  x <- as.matrix(iris[rows, 1:4])
  y <- factor(c(iris$Species[51:150] == "virginica", rep(TRUE, 10)))
  for (kernel in c("linear", "rbf")) {
    peer <- e1071::svm(x, y, kernel = sub("rbf", "radial", kernel), cost = 1e4)
    odds <- qlogis(probabilities_of(x, y, clf_svm(kernel, cost = 1e4), x)[, "FALSE"])
    expect_gt(cor(odds, drop(peer$decision.values)), 0.9999)
  }
})

test_that("a machine's confidence is near its accuracy, on signal and on noise", {
  gap <- function(data, kernel) {
    ours <- probabilities_of(data$x, data$y, clf_svm(kernel), data$new)
    mean(apply(ours, 1, max)) - mean(max.col(ours, "first") == as.integer(data$truth))
  }
  noise <- withr::with_seed(1, matrix(rnorm(1000 * 300), 1000))
  noise <- list(x = noise[1:200, ], y = gl(2, 100), new = noise[-(1:200), ], truth = gl(2, 400))
  for (data in list(overlapping(2000, 3, 2), overlapping(2000, 6, 4), noise)) {
    for (kernel in c("linear", "rbf")) expect_lt(abs(gap(data, kernel)), 0.06)
  }
})

test_that("copies of a row count as rows", {
  train <- c(1:40, 1:15, 1:5)
  for (p in c(6, 50)) {
    data <- overlapping(160, p, 3)
    copied <- function(classifier) {
      unname(probabilities_of(data$x[train, ], data$y[train], classifier, data$x[-train, ]))
    }
    for (classifier in list(clf_lda(0.2), clf_logistic())) {
      weighted <- probabilities_from(data, classifier, train)
      expect_equal(weighted, copied(classifier), tolerance = 1e-3)
    }
    for (classifier in list(clf_svm(), clf_svm("rbf"))) {
      weighted <- probabilities_from(data, classifier, train)
      expect_identical(max.col(weighted, "first"), max.col(copied(classifier), "first"))
    }
  }
})

test_that("the radial kernel gives one answer on any threads, vector width and storage", {
  for (p in c(12, 60)) {
    data <- overlapping(300, p, 3)
    answer <- function(x, threads) {
      probabilities_of(x, data$y, clf_svm("rbf"), data$new, threads = threads)
    }
    first <- answer(Matrix::Matrix(data$x, sparse = TRUE), 1)
    for (other in at_each_vector_width(function() answer(data$x, 2))) expect_identical(other, first)
  }
})

test_that("the radial kernel copes with gaps, vast values, constants and a single subject", {
  data <- mixed_data(90)
  odd <- transform(data$x[1:3, ], colour = "purple", strong = c(NA, 1e308, -1e308))
  radial <- clf_svm("rbf")
  expect_equal(rowSums(probabilities_of(data$x, data$y, radial, odd)), rep(1, 3))
  alone <- probabilities_of(data$x, data$y, radial, data$x, group = rep(1, 90))
  expect_gt(mean(max.col(alone, "first") == as.integer(data$y)), 0.8)
  flat <- data.frame(a = rep(1, 6))
  expect_identical(as.character(classes_of(flat, c(1, 2, 2, 2, 2, 3), radial, flat)), rep("2", 6))
})

test_that("bad settings and sizes past the limits are refused", {
  expect_error(clf_lda(2), "`shrinkage`", class = "featsemble_error_argument")
  expect_error(clf_svm("poly"), "`kernel`", class = "featsemble_error_argument")
  expect_error(clf_svm(cost = 0), "`cost`", class = "featsemble_error_argument")
  expect_error(clf_svm(gamma = 1), "radial", class = "featsemble_error_argument")
  expect_error(clf_logistic(lambda = -1), "`lambda`", class = "featsemble_error_argument")
  refuses <- function(x, classes, classifier, message) {
    y <- factor(rep_len(seq_len(classes), nrow(x)))
    expect_error(fit_classifier(x, y, classifier, "all"), message, class = "featsemble_error")
  }
  diagonal <- Matrix::sparseMatrix(1:15001, 1:15001, x = 1)
  refuses(diagonal, 2, "lda", "15,000")
  refuses(diagonal, 200, "svm", "250 million")
  refuses(cbind(1:2004), 501, "svm", "500 classes")
  refuses(cbind(1:100001), 2, clf_svm("rbf"), "100,000")
})
