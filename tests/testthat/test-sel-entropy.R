measures <- c("info_gain", "gain_ratio", "sym_uncertainty", "chi_squared")
rules <- c("mdl", "mdl_original", "width", "frequency", "sd")

expect_oracle_scores <- function(x, y, rule, weights = rep(1, length(y)), bins = 10) {
  binned <- oracle_bins(x, y, rule, bins, weights)
  expected <- sapply(binned, oracle_pair, rep(y, weights))
  for (measure in measures) {
    method <- get(paste0("sel_", measure))(rule, bins)
    scores <- scores_in(select_on_sample(x, y, method, weights), colnames(x))
    testthat::expect_equal(scores, expected[measure, ], tolerance = 1e-9)
  }
}

for (rule in rules) {
  test_that(paste("scores equal the oracle's on each instruction set:", rule), {
    for (set in list(mixed_data(90), sparse_data(p = 10))) {
      at_each_vector_width(function() expect_oracle_scores(set$x, set$y, rule))
    }
  })

  test_that(paste("a bootstrap sample is cut on its distinct rows, and counted whole:", rule), {
    withr::local_seed(4)
    for (set in list(mixed_data(90), sparse_data(p = 10))) {
      expect_oracle_scores(set$x, set$y, rule, c(rmultinom(1, 90, rep(1, length(set$y)))))
    }
  })
}

test_that("many bins and many classes equal the oracle's", {
  withr::local_seed(5)
  y <- factor(rep(1:45, each = 4))
  x <- data.frame(a = as.integer(y) + rnorm(180, sd = 0.3), b = round(rnorm(180), 1))
  expect_oracle_scores(x, y, "mdl")
  expect_oracle_scores(x, y, "width", bins = 300)
  expect_oracle_scores(x, y, "frequency", bins = 300)
})

test_that("values of any spread are sorted rightly", {
  withr::local_seed(6)
  y <- factor(sample(2, 3000, TRUE))
  place <- rank(rnorm(3000, as.integer(y)))
  x <- data.frame(
    even = place, skewed = 1.25^(place - 1500), outlier = replace(place, place == 3000, 1e300),
    close = 1 + place * 2^-52, vast = (place - 1500.5) * 1e305, denormal = place * 5e-324
  )
  scores <- scores_of(x, y, "info_gain")
  expect_gt(scores[["even"]], 0.1)
  expect_identical(unname(scores), rep(scores[["even"]], 6))
})

test_that("play tennis gives Quinlan's information gains", {
  spell <- function(text) strsplit(text, "")[[1]]
  x <- data.frame(
    outlook = spell("ssorrrossrsoor"), humidity = spell("hhhhnnnhnnnhnh"),
    windy = spell("ftfffttfffttft"), temperature = spell("hhhmcccmcmmmhm")
  )
  scores <- scores_of(x, spell("nnyyynynyyyyyn"), "info_gain")
  expect_equal(round(unname(scores), 4), c(0.2467, 0.1518, 0.0481, 0.0292))
})

test_that("copies of rows do not fool the MDL rule", {
  withr::local_seed(7)
  noise <- matrix(rnorm(62 * 4000), 62)
  y <- rep(1:2, c(22, 40))
  weights <- c(rmultinom(1, 62, rep(1, 62)))
  share_cut <- function(fit) mean(feature_ranking(fit)$score > 0)
  rows <- rep(1:62, weights)
  expect_lt(share_cut(select_on_sample(noise, y, "info_gain", weights)), 0.04)
  expect_gt(share_cut(select_features(noise[rows, ], y[rows], "info_gain")), 0.08)
})

test_that("storage type, gaps elsewhere and other columns leave a score alone", {
  alternating <- rep(c("a", "b"), 4)
  expect_equal(
    scores_of(data.frame(i = 1:8, d = 1:8 + 0), alternating, "info_gain"),
    c(i = 0, d = 0)
  )
  x <- data.frame(u = c(0, 0, 1, 1), v = c(NA, NA, 1, 2), f = factor(c(1, 2, 1, 2)))
  for (columns in list("u", c("u", "v"), c("u", "f"))) {
    expect_equal(scores_of(x[columns], y4, "info_gain")[["u"]], 1)
  }
})

test_that("useless columns score 0 and stay", {
  x <- data.frame(s = 1:8, n = rep(1:2, 4), k = 5)
  expect_silent(scores <- scores_of(x, y8, "info_gain"))
  expect_identical(scores, c(s = 1, n = 0, k = 0))
})

test_that("equal frequency still cuts a feature that is nearly all its largest value", {
  x <- data.frame(high = c(0, rep(1, 29)), low = c(1, rep(0, 29)))
  y <- c("a", rep("b", 29))
  expected <- oracle_entropy(c(1, 29))
  expect_equal(scores_of(x, y, sel_info_gain("frequency", 4)), c(high = expected, low = expected))
})

test_that("settings are checked", {
  expect_error(sel_info_gain("mld"), "`discretize`.*mld", class = "featsemble_error_argument")
  expect_error(sel_info_gain("width", bins = 1), "`bins`", class = "featsemble_error_argument")
  expect_message(sel_info_gain(bins = 5), "`bins` is not used")
})
