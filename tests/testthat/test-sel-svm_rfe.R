test_that("elimination equals a loop over e1071::svm()", {
  skip_if_not_installed("e1071")
  expect_svm_loop(linear_data(200, 12), share = 0)
  expect_svm_loop(linear_data(30, 60), share = 0)
  expect_svm_loop(linear_data(30, 600), share = 0.3)
  expect_svm_loop(linear_data(60, 80, classes = 4), share = 0.2, cost = 10)
  expect_svm_loop(list(x = iris[1:4], y = iris$Species), share = 0)
})

test_that("sparse columns, factors, gaps and `always` do too", {
  skip_if_not_installed("e1071")
  expect_svm_loop(thinned_data(150, 20), share = 0.2)
  expect_svm_loop(thinned_data(40, 100), share = 0.2)
  expect_svm_loop(mixed_data(120), share = 0)
  expect_svm_loop(linear_data(80, 10), share = 0, always = c("f001", "f009"))
})

test_that("the default tolerance finds the same best features, at any cost", {
  skip_if_not_installed("e1071")
  data <- linear_data(100, 15, classes = 3)
  data$x[, 1:6] <- data$x[, 1:6] + 3 * outer(as.integer(data$y), rep(1:3, 2), "==")
  for (cost in c(1e-4, 1, 100)) {
    fit <- select_features(data$x, data$y, sel_svm_rfe(cost = cost), keep = 4)
    expect_identical(selected_features(fit), names(oracle_svm_rfe(data$x, data$y, 0.1, cost))[1:4])
  }
})

test_that("features tie where the best machine ignores them all", {
  # The rare class lies amid the common one.
  x <- expand.grid(a = 1:5, b = c(1, 2, 4, 7, 8))
  y <- x$a == 3 & x$b == 4
  expect_equal(scores_of(x, y, "svm_rfe"), c(a = 0, b = 0))
  expect_equal(shared_ranks(x, y, "svm_rfe"), c(a = 1.5, b = 1.5))
})

test_that("bad settings are named", {
  expect_error(sel_svm_rfe(share = 1), "`share`", class = "featsemble_error_argument")
  expect_error(sel_svm_rfe(cost = 0), "`cost`", class = "featsemble_error_argument")
  expect_error(sel_svm_rfe(tolerance = 1), "`tolerance`", class = "featsemble_error_argument")
})
