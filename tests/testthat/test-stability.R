test_that("Nogueira's measure and interval follow the formulas on the selection matrix", {
  withr::local_seed(1)
  z <- matrix(runif(8 * 30) < rep(seq(0.9, 0, length.out = 30)^3, each = 8), 8)
  f <- colMeans(z)
  sizes <- rowSums(z) / 30
  k <- mean(sizes)
  stability <- 1 - mean(apply(z, 2, var)) / (k * (1 - k))
  phi <- (z %*% f / 30 - sizes * k + stability / 2 * (2 * sizes * k - sizes - k + 1)) /
    (k * (1 - k))
  margin <- qnorm(0.975) * sqrt(4 / 64 * sum((phi - mean(phi))^2))
  result <- selection_stability(apply(z, 1, function(row) paste0("g", which(row))), n_features = 30)
  expect_equal(
    unlist(result[3:5]),
    c(estimate = stability, lower = stability - margin, upper = stability + margin)
  )
})

test_that("it is 1 for equal selections, and undefined for none or all", {
  estimate <- function(...) selection_stability(list(...), n_features = 3)$estimate
  expect_equal(estimate(c("a", "b"), c("b", "a")), 1)
  expect_identical(c(estimate(character(), character()), estimate(1:3, 1:3)), c(NA_real_, NA_real_))
  expect_error(estimate(1:2, 3:4), "at least 4", class = "featsemble_error")
})

test_that("members and training sets are labelled, and `always` does not count", {
  members <- list(fixed_scores(9, 3, 2, 1), fixed_scores(9, 3, 1, 2), fixed_scores("Sepal.Width"))
  fit <- select_features(Species ~ ., iris, ensemble(members), keep = 2, always = "Sepal.Length")
  expected <- selection_stability(list(2:3, c(2, 4), 2), n_features = 3)
  expect_identical(selection_stability(fit)$of, "members")
  expect_equal(selection_stability(fit)[3:5], expected[3:5])
  study <- seeded_study(as_dataset(iris, "Species"), "anova", "knn")
  expect_identical(selection_stability(study)$of, "training sets")
  expect_error(selection_stability(select_features(Species ~ ., iris, "anova")), "no members")
})
