# What the selectors on linear models have in common.

methods <- list(
  lasso = sel_lasso(),
  elastic_net = sel_lasso(0.5),
  svm_rfe = sel_svm_rfe(tolerance = 1e-9),
  perceptron = sel_perceptron(epochs = 30)
)

for (name in names(methods)) {
  method <- methods[[name]]
  title <- function(text) paste0(name, ": ", text)

  test_that(title("row weights are copies of rows"), {
    for (data in list(mixed_data(), thinned_data(40, 60))) {
      weights <- rep_len(c(1, 0, 3, 2, 1), length(data$y))
      rows <- rep(seq_along(weights), weights)
      weighted <- feature_ranking(select_on_sample(data$x, data$y, method, weights))
      copied <- feature_ranking(select_features(data$x[rows, ], data$y[rows], method))
      expect_equal(weighted, copied, tolerance = 1e-4)
    }
  })

  test_that(title("copies of a feature tie, whatever their sign, origin and unit"), {
    for (data in list(thinned_data(80, 10), thinned_data(30, 70, classes = 3))) {
      x <- cbind(data$x, a = data$x[, 1], z = -3 * data$x[, 1], b = 1 - data$x[, 2])
      ranks <- shared_ranks(x, data$y, method)
      expect_equal(unname(ranks[c("a", "z", "b")]), unname(ranks[c(1, 1, 2)]))
    }
  })

  test_that(title("the largest and smallest numbers score as ordinary ones"), {
    data <- thinned_data(80, 6)
    units <- rep(c(2e307, 2e307, 1e-300, 1e-300, 1, 1), each = 80)
    expect_equal(
      scores_of(data$x * units, data$y, method), scores_of(data$x, data$y, method),
      tolerance = 1e-4
    )
  })

  test_that(title("a factor of 1,000 levels is one feature"), {
    withr::local_seed(1)
    level <- sample(rep(1:1000, 3))
    x <- data.frame(level = factor(level), noise = rnorm(3000), flag = runif(3000) < 0.5)
    ranking <- feature_ranking(select_features(x, level %% 2, method))
    expect_setequal(ranking$feature, names(x))
    if (name %in% c("svm_rfe", "perceptron")) expect_identical(ranking$feature[1], "level")
    expect_true(all(is.finite(ranking$score)))
  })

  test_that(title("a sparse matrix too large to fill in is ranked"), {
    withr::local_seed(1)
    size <- 40000
    y <- rep(0:1, size / 2)
    x <- Matrix::sparseMatrix(
      c(which(y == 1), sample(size)), c(rep(1, size / 2), sample(2:size, size, TRUE)),
      x = 1, dims = c(size, size), dimnames = list(NULL, paste0("f", seq_len(size)))
    )
    expect_identical(selected_features(select_features(x, y, method, keep = 1)), "f1")
  })
}
