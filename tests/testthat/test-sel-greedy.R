expect_oracle_mrmr <- function(fit, bins, y, depth, always = character()) {
  ranking <- feature_ranking(fit)[length(always) + seq_len(depth), ]
  expected <- oracle_greedy(bins, y, ranking$feature, start = always, function(f, chosen) {
    oracle_information(bins[[f]], y) - mean(sapply(bins[chosen], oracle_information, bins[[f]]))
  })
  testthat::expect_equal(ranking$score, expected, tolerance = 1e-9)
}

test_that("the lazy search picks what the full one does, on each instruction set", {
  data <- sparse_data(60, 140)
  fits <- at_each_vector_width(function() seeded_fit(data$x, data$y, sel_mrmr("width", 4)))
  expect_oracle_mrmr(fits[[1]], oracle_bins(data$x, data$y, "width", 4), data$y, 5)
  for (fit in fits) expect_identical(fit, fits[[1]])
})

test_that("gaps, many levels, large groups and copies of rows are counted rightly", {
  data <- mixed_data(900)
  data$x$many <- factor(rep_len(1:70, 900))
  for (weights in list(rep(1, 900), rep(0:2, 300))) {
    fit <- select_on_sample(data$x, data$y, sel_mrmr("width", 11), weights)
    bins <- oracle_bins(data$x, data$y, "width", 11, weights)
    expect_oracle_mrmr(fit, bins, rep(data$y, weights), 8)
  }
})

test_that("tall data, whose groups are counted by several threads, give the oracle's scores", {
  data <- linear_data(9000, 5)
  fit <- seeded_fit(data$x, data$y, sel_mrmr("width", 6), threads = 2)
  expect_oracle_mrmr(fit, oracle_bins(data$x, data$y, "width", 6), data$y, 5)
})

test_that("the search starts from `always`", {
  data <- mixed_data()
  fit <- seeded_fit(data$x, data$y, "mrmr", always = c("strong", "colour"))
  expect_oracle_mrmr(fit, oracle_bins(data$x, data$y, "sd"), data$y, 5, c("colour", "strong"))
})

test_that("a copy of a chosen feature is passed over", {
  x <- data.frame(u = c(0, 0, 1, 1), copy = c(0, 0, 1, 1), v = c(0, 1, 0, 1))[rep(1:4, 3), ]
  chosen <- selected_features(select_features(x, rep(1:4, 3), "mrmr", keep = 2))
  expect_true("v" %in% chosen)
})

test_that("a constant never beats a useful but redundant feature", {
  x <- cbind(iris[1:4], constant = 1)
  ranking <- feature_ranking(select_features(x, iris$Species, "mrmr"))
  expect_lt(min(ranking$score), 0)
  expect_identical(ranking$feature[5], "constant")
})

test_that("past its depth the ranking follows relevance, and cutting there says so", {
  data <- sparse_data()
  fit <- select_features(data$x, data$y, sel_mrmr(depth = 5), keep = 3)
  rest <- feature_ranking(fit)[-(1:5), ]
  expect_equal(rest$score, unname(scores_of(data$x, data$y, sel_info_gain("sd"))[rest$feature]))
  expect_false(is.unsorted(rev(rest$score)))
  expect_silent(selected_features(fit, 5))
  expect_warning(selected_features(fit, 6), "depth of 5", class = "featsemble_warning_depth")
})

test_that("alone it searches as deep as `keep`, but in an ensemble `keep` changes nothing", {
  data <- sparse_data()
  features <- function(method, keep) seeded_fit(data$x, data$y, method, keep)$ranking$feature
  expect_identical(features(sel_mrmr(depth = 2), 12), features(sel_mrmr(depth = 12), 3))
  shallow <- ensemble(sel_mrmr(depth = 2))
  expect_identical(features(shallow, 12), features(shallow, 3))
})

# I(f; Y | s), I(f, s; Y) and H(f, s, Y), with the gaps of f spread within each stratum of s.
oracle_triple <- function(f, s, y) {
  strata <- split(seq_along(y), paste(s))
  mean_over_strata <- function(measure) weighted.mean(sapply(strata, measure), lengths(strata))
  conditional <- mean_over_strata(function(rows) oracle_information(f[rows], y[rows]))
  within <- mean_over_strata(function(rows) {
    oracle_entropy(if (all(is.na(f[rows]))) table(y[rows]) else oracle_table(f[rows], y[rows]))
  })
  c(
    conditional = conditional,
    joint = oracle_information(s, y) + conditional,
    entropy = oracle_entropy(lengths(strata)) + within
  )
}

folds <- list(
  jmi = function(terms, relevance) sum(terms["joint", ]),
  jmim = function(terms, relevance) min(terms["joint", ]),
  disr = function(terms, relevance) sum(terms["joint", ] / terms["entropy", ]),
  cmim = function(terms, relevance) min(terms["conditional", ], relevance)
)

for (name in names(folds)) {
  test_that(paste(name, "equals its oracle, with gaps, sparse columns and copies of rows"), {
    for (data in list(mixed_data(), sparse_data(60, 70))) {
      weights <- rep(c(1, 0, 2), 20)
      fit <- select_on_sample(data$x, data$y, get(paste0("sel_", name))("width", 4), weights)
      bins <- oracle_bins(data$x, data$y, "width", 4, weights)
      y <- rep(data$y, weights)
      ranking <- feature_ranking(fit)[1:4, ]
      expected <- oracle_greedy(bins, y, ranking$feature, function(f, chosen) {
        terms <- sapply(bins[chosen], oracle_triple, f = bins[[f]], y = y)
        folds[[name]](terms, oracle_information(bins[[f]], y))
      })
      expect_equal(ranking$score, expected, tolerance = 1e-9)
    }
  })

  test_that(paste(name, "passes over a copy of a chosen feature"), {
    x <- data.frame(u = c(0, 0, 1, 1), u2 = c(0, 0, 1, 1), v = c(0, 1, 0, 1))[rep(1:4, 3), ]
    expect_true("v" %in% selected_features(select_features(x, rep(1:4, 3), name, keep = 2)))
  })
}

test_that("the searches pick praznik's features, with its scores", {
  # The first 20 picks of praznik 11.0.0 on these factors. Its scores are in nats.
  picks <- read.csv(test_path("fixtures", "praznik-sonar.csv"))
  data <- sonar()
  x <- list2DF(lapply(data[1:60], cut, 5))
  for (expected in split(picks, picks$method)) {
    ranking <- feature_ranking(select_features(x, data$Class, expected$method[1]))[1:20, ]
    expect_identical(ranking$feature, expected$feature)
    nats <- if (expected$method[1] == "disr") c(log(2), rep(1, 19)) else log(2)
    expect_equal(ranking$score * nats, expected$score)
  }
})

test_that("gaps are spread rightly over tables with more cells than rows", {
  withr::local_seed(1)
  y <- gl(2, 100)
  draw <- function(levels, gaps) factor(replace(sample(levels, 200, TRUE), sample(200, gaps), NA))
  x <- data.frame(a = draw(60, 40), b = draw(50, 70), c = draw(40, 0), d = draw(30, 20))
  x$first_half <- replace(draw(70, 0), y == 2, NA)
  x$second_half <- replace(draw(70, 0), y == 1, NA)
  for (weights in list(rep(1, 200), rep(0:3, 50))) {
    fit <- select_on_sample(x, y, "mrmr", weights)
    expect_oracle_mrmr(fit, oracle_bins(x, y, weights = weights), rep(y, weights), 4)
  }
})
