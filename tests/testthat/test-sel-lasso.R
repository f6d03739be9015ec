test_that("features enter as on glmnet's path, and the rest follow by slope", {
  skip_if_not_installed("glmnet")
  for (alpha in c(1, 0.5, 0.05)) {
    expect_glmnet_order(linear_data(200, 12), alpha)
    expect_glmnet_order(linear_data(40, 300), alpha, depth = 15)
    expect_glmnet_order(linear_data(90, 120, classes = 5), alpha, depth = 25)
    expect_glmnet_order(thinned_data(150, 40, classes = 3), alpha, depth = 20)
  }
  expect_glmnet_order(list(x = iris[1:4], y = iris$Species), 0.5)
})

test_that("a path that runs out before `depth` ends where glmnet's does", {
  skip_if_not_installed("glmnet")
  expect_glmnet_order(linear_data(20, 200), 1)
})

test_that("factors and gaps are encoded as documented", {
  skip_if_not_installed("glmnet")
  data <- mixed_data(120)
  data$x$flag[1:9] <- NA
  data$x$rare[5:8] <- NA
  expect_glmnet_order(data, 0.5)
})

test_that("`always` features have no penalty", {
  skip_if_not_installed("glmnet")
  expect_glmnet_order(linear_data(150, 20), 1, depth = 8, always = c("f001", "f004"))
  expect_glmnet_order(thinned_data(150, 20, classes = 3), 0.5, depth = 8, always = "f002")
})

test_that("nothing is left to explain once `always` separates the classes", {
  x <- data.frame(key = 1:8, a = c(1, 3, 2, 5, 4, 8, 6, 7), b = c(2, 1, 2, 1, 2, 1, 2, 2))
  expect_equal(scores_of(x, y8, "lasso", always = "key")[-1], c(a = 0, b = 0))
})

test_that("the search stops at `depth`, unless `keep` asks for more", {
  data <- linear_data(100, 80)
  shallow <- select_features(data$x, data$y, sel_lasso(depth = 3), keep = 3)
  deep <- select_features(data$x, data$y, sel_lasso(depth = 30), keep = 30)
  expect_identical(selected_features(shallow), selected_features(deep)[1:3])
  expect_warning(selected_features(shallow, 30), "The search went to a depth of")
  raised <- select_features(data$x, data$y, sel_lasso(depth = 3), keep = 30)
  expect_identical(feature_ranking(raised), feature_ranking(deep))
})

test_that("features without a slope tie at zero", {
  x <- expand.grid(a = 0:1, b = 0:1, c = 1:3 / 10)
  expect_equal(scores_of(x, xor(x$a, x$b), "lasso"), c(a = 0, b = 0, c = 0))
})

test_that("bad settings are named", {
  expect_error(sel_lasso(alpha = 0), "`alpha`", class = "featsemble_error_argument")
  expect_error(sel_lasso(alpha = 2), "`alpha`", class = "featsemble_error_argument")
  expect_error(sel_lasso(depth = 0.5), "`depth`", class = "featsemble_error_argument")
})

test_that("`always` features that are nearly collinear still give an ordered ranking", {
  data <- linear_data(100, 10, classes = 3)
  data$x[, 2:3] <- data$x[, 1] + 1e-3 * data$x[, 2:3]
  fit <- select_features(data$x, data$y, "lasso", always = colnames(data$x)[1:3])
  scores <- feature_ranking(fit)$score[-(1:3)]
  expect_true(all(scores > 0))
  expect_false(is.unsorted(rev(scores)))
})
