data <- mixed_data(90)
x <- data$x[!names(data$x) %in% c("colour", "constant")]
weightings <- list(rep(1, 90), rep(0:2, 30))

test_that("H equals kruskal.test(), with ties, zeros, gaps and copies of rows", {
  for (weights in weightings) {
    rows <- rep(1:90, weights)
    expected <- sapply(x[rows, ], function(v) kruskal.test(v + 0, data$y[rows])$statistic[[1]])
    expect_equal(scores_in(select_on_sample(x, data$y, "kruskal", weights), names(x)), expected)
  }
})

test_that("a factor's H is its chi-squared per degree of freedom", {
  counts <- table(data$x$colour, data$y)
  chi_squared <- suppressWarnings(chisq.test(counts))$statistic[[1]]
  expected <- chi_squared * (1 - 1 / sum(counts)) / (nrow(counts) - 1)
  expect_equal(scores_of(data$x, data$y, "kruskal")[["colour"]], expected)
})

test_that("the AUC equals pROC's in its better direction, averaged over pairs of classes", {
  skip_if_not_installed("pROC")
  for (weights in weightings) {
    rows <- rep(1:90, weights)
    expected <- sapply(x[rows, ], function(v) {
      auc <- combn(levels(data$y), 2, function(pair) {
        c(pROC::auc(data$y[rows], v + 0, levels = pair, direction = "<"))
      })
      mean(pmax(auc, 1 - auc))
    })
    expect_equal(scores_in(select_on_sample(x, data$y, "auc", weights), names(x)), expected)
  }
})

test_that("a factor's AUC is that of its best order of levels", {
  f <- factor(c("k", "l", "l", "m", "k", "k", "m", "l"))
  orders <- list(1:3, c(1, 3, 2), c(2, 1, 3))
  auc <- sapply(orders, function(order) mean(sign(outer(order[f[1:4]], order[f[5:8]], "-"))))
  expect_equal(scores_of(data.frame(f, k = 1), y8, "auc"), c(f = 0.5 + max(abs(auc)) / 2, k = 0.5))
})
