chosen_by <- function(...) selected_features(seeded_fit(...))

# Weak, partly redundant factors, some with gaps.
factor_data <- function(seed, n = 120, p = 8) {
  withr::local_seed(seed)
  y <- factor(sample(2, n, TRUE))
  x <- matrix(rnorm(n * p), n) + outer(as.integer(y), runif(p, 0, 1.5)) + outer(rnorm(n), runif(p))
  x[sample(2 * n, 20)] <- NA
  list(x = list2DF(lapply(as.data.frame(x), cut, 3)), y = y)
}

test_that("CFS finds the best of all subsets on small data", {
  for (seed in 1:3) {
    data <- factor_data(seed, p = 6)
    subsets <- unlist(lapply(1:6, combn, x = names(data$x), simplify = FALSE), recursive = FALSE)
    merits <- sapply(subsets, function(subset) oracle_cfs_merit(data$x[subset], data$y))
    expect_setequal(chosen_by(data$x, data$y, "cfs"), subsets[[which.max(merits)]])

    always <- c("V1", "V4")
    merits[!sapply(subsets, function(subset) all(always %in% subset))] <- 0
    expect_setequal(chosen_by(data$x, data$y, "cfs", always = always), subsets[[which.max(merits)]])
  }
})

oracle_predominant <- function(bins, y, chosen = character(), threshold = 0) {
  relevance <- sort(sapply(bins, oracle_su, y), decreasing = TRUE)
  for (name in setdiff(names(relevance)[relevance > threshold + 1e-12], chosen)) {
    if (all(vapply(bins[chosen], oracle_su, 0, bins[[name]]) < relevance[[name]] - 1e-12)) {
      chosen <- c(chosen, name)
    }
  }
  chosen
}

test_that("FCBF and the locally predictive step equal their oracle", {
  for (seed in 1:4) {
    data <- factor_data(seed, p = 70)
    expect_identical(chosen_by(data$x, data$y, "fcbf"), oracle_predominant(data$x, data$y))
    expect_identical(
      chosen_by(data$x, data$y, sel_fcbf(threshold = 0.1), always = "V2"),
      oracle_predominant(data$x, data$y, "V2", 0.1)
    )
  }
  data$x$strong <- factor(replace(data$y == 1, 1:10, TRUE))
  plain <- chosen_by(data$x, data$y, "cfs")
  expected <- oracle_predominant(data$x, data$y, plain)
  expect_gt(length(expected), length(plain))
  expect_setequal(chosen_by(data$x, data$y, sel_cfs(locally_predictive = TRUE)), expected)
})

test_that("INTERACT equals its oracle", {
  for (seed in 1:3) {
    data <- factor_data(seed, p = 60)
    for (delta in c(1e-4, 0.02)) {
      kept <- names(data$x)
      for (name in names(sort(sapply(data$x, oracle_su, data$y)))) {
        rates <- sapply(list(kept, setdiff(kept, name)), function(subset) {
          oracle_inconsistency(data$x[subset], data$y)
        })
        if (diff(rates) <= delta) kept <- setdiff(kept, name)
      }
      expect_setequal(chosen_by(data$x, data$y, sel_interact(delta = delta)), kept)
    }
  }
})

test_that("consistency reaches the rate of all features, and needs each one that it keeps", {
  for (data in list(factor_data(1), factor_data(2, p = 20), sparse_data())) {
    weights <- rep_len(c(1, 2, 0), length(data$y))
    bins <- oracle_bins(data$x, data$y, "sd", weights = weights)
    rate <- function(subset) oracle_inconsistency(bins[subset], rep(data$y, weights))
    kept <- selected_features(select_on_sample(data$x, data$y, sel_consistency("sd"), weights))
    expect_equal(rate(kept), rate(names(bins)))
    for (name in kept) expect_gt(rate(setdiff(kept, name)), rate(kept))
  }
})

test_that("consistency and INTERACT keep an interaction that univariate scores miss", {
  x <- expand.grid(rep(list(0:1), 8))
  y <- (x$Var2 + x$Var5 + x$Var7 + x$Var8) %% 2
  expect_equal(max(scores_of(x, y, sel_info_gain("width", 2))), 0)
  parity <- c("Var2", "Var5", "Var7", "Var8")
  expect_setequal(chosen_by(x, y, "interact"), parity)
  expect_setequal(chosen_by(x > 0, y, "consistency"), parity)
  expect_identical(chosen_by(x, y, "interact", always = "Var1")[-1], parity)
})

test_that("subset selectors ignore `keep`, drop copies, and say why they chose nothing", {
  x <- data.frame(u = c(0, 0, 1, 1), copy = c(0, 0, 1, 1), v = c(0, 1, 0, 1))[rep(1:4, 10), ]
  for (method in c("cfs", "fcbf", "consistency", "interact")) {
    expect_identical(chosen_by(x, rep(1:4, 10), method, keep = 99), c("copy", "v"))
    empty <- select_features(data.frame(a = 1:8, k = 1), rep(1:2, 4), method)
    expect_identical(selected_features(empty), character())
    expect_output(print(empty), "0 features, as the method chose: no feature")
  }
})
