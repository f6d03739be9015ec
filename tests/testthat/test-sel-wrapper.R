# With as many folds as rows, inner cross-validation is leave-one-out, which R can repeat.
loo_accuracy <- function(x, y) {
  study <- seeded_study(
    as_dataset(cbind(x, constant = 1), y), "all", "naive_bayes",
    resampling = split_loo(), metrics = "accuracy"
  )
  study$results$value
}

data <- withr::with_seed(3, {
  y <- rep(c("a", "b"), c(22, 18))
  list(x = as.data.frame(matrix(rnorm(200), 40) + outer(y == "a", c(1.2, 1, 0.8, 0, 0))), y = y)
})

test_that("forward and backward searches end where no single step helps", {
  accuracy <- function(features) loo_accuracy(data$x[features], data$y)
  wrap <- function(search) {
    seeded_fit(data$x, data$y, sel_wrapper(search = search, folds = 40, balanced = FALSE))
  }
  forward <- wrap("forward")
  expect_equal(scores_in(forward, names(data$x)), sapply(names(data$x), accuracy))
  kept <- selected_features(forward)
  for (name in setdiff(names(data$x), kept)) expect_lte(accuracy(c(kept, name)), accuracy(kept))
  expect_gte(accuracy(selected_features(wrap("best_first"))), accuracy(kept))

  kept <- selected_features(wrap("backward"))
  expect_gte(accuracy(kept), accuracy(names(data$x)))
  for (name in kept) expect_lt(accuracy(setdiff(kept, name)), accuracy(kept))
})

test_that("a backward search keeps an interaction, with a custom classifier too", {
  x <- expand.grid(a = 0:1, b = 0:1, c = 0:1)[rep(1:8, 6), ]
  lookup <- clf_custom(
    function(x, y) tapply(y, do.call(paste, x), function(labels) names(which.max(table(labels)))),
    function(model, x) as.vector(model[do.call(paste, x)])
  )
  for (classifier in list("knn", lookup)) {
    fit <- seeded_fit(x, xor(x$a, x$c), sel_wrapper(classifier, "backward"))
    expect_setequal(selected_features(fit), c("a", "c"))
  }
  wide <- matrix(0, 4, 1001)
  expect_error(
    select_features(wide, y4, sel_wrapper(search = "backward")),
    "1,000",
    class = "featsemble_error"
  )
})

test_that("keep_cv() measures each size with the selection inside the folds", {
  keep <- function(...) keep_cv("naive_bayes", c(1, 2, 3, 99), folds = 40, balanced = FALSE, ...)
  fit <- seeded_fit(data$x, data$y, "anova", keep(one_se = FALSE))
  study <- seeded_study(data, "anova", "naive_bayes", c(1, 2, 3, 5), split_loo(), "accuracy")
  accuracy <- study$results$value
  expect_equal(
    fit$sizes,
    data.frame(size = c(1, 2, 3, 5), accuracy, se = sqrt(accuracy * (1 - accuracy) / 39))
  )
  best <- which.max(accuracy)
  expect_length(selected_features(fit), fit$sizes$size[best])
  within <- which(accuracy >= accuracy[best] - fit$sizes$se[best])[1]
  expect_lt(within, best)
  expect_length(
    selected_features(seeded_fit(data$x, data$y, "anova", keep())),
    fit$sizes$size[within]
  )
  expect_error(selected_features(fit, keep_cv()), "needs the data", class = "featsemble_error")
})
