test_that("the correlated t posterior matches a hand calculation", {
  differences <- c(0.01, 0.03, 0.02, 0.04, 0)
  below <- pt((c(-0.01, 0.01) - 0.02) / sqrt(0.00025 * 0.45), 4)
  expected <- c(left = below[1], equivalent = diff(below), right = 1 - below[2])
  expect_equal(compare_bayes(differences, test_fraction = 0.2)$probabilities, expected)
  as_error <- compare_bayes(-differences, test_fraction = 0.2, higher_is_better = FALSE)
  expect_equal(as_error$probabilities, expected)
  expect_equal(unname(compare_bayes(numeric(5), test_fraction = 0.2)$probabilities), c(0, 1, 0))
})

test_that("the signed-rank posterior matches a sum over all pairs", {
  withr::local_seed(1)
  differences <- c(-4, -2, 0, 0, 1, 2, 2, 3, 6)
  sums <- outer(c(0, differences), c(0, differences), `+`)
  weights <- matrix(rgamma(1e5, c(0.5, rep(1, 9))), ncol = 10, byrow = TRUE)
  chance <- function(beyond) rowSums(weights %*% ((sign(beyond) + 1) / 2) * weights)
  chances <- cbind(chance(-2 - sums), 0, chance(sums - 2)) / rowSums(weights)^2
  chances[, 2] <- 1 - rowSums(chances)

  posterior <- compare_bayes(differences / 100)
  expect_lt(max(abs(posterior$probabilities - tabulate(max.col(chances, "first")) / 1e4)), 0.015)
  expect_lt(max(abs(colMeans(posterior$draws) - colMeans(chances))), 0.01)
})

test_that("with no region, zeros count half for each side", {
  withr::local_seed(1)
  posterior <- compare_bayes(numeric(4), rope = 0, draws = 100)
  expect_equal(unname(posterior$probabilities), c(0.5, 0, 0.5))
})

test_that("the result names the better method, and percentages need a region", {
  withr::local_seed(1)
  posterior <- compare_bayes(1 - all_differ, c("B", "A"), draws = 100, higher_is_better = FALSE)
  expect_output(print(posterior), "1.000  A is better")
  expect_equal(tidy(posterior)$probability, c(1, 0, 0))
  expect_error(higher(compare_bayes, 100 * all_differ[, 1:2]), "`rope` is required")
})
