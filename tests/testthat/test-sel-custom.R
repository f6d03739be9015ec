test_that("a custom selector works two ensembles deep, on any number of threads", {
  data <- sparse_data()
  in_r <- sel_custom(function(x, y) {
    apply(x, 2, function(v) if (var(v) == 0) 0 else summary(lm(v ~ y))$fstatistic[[1]])
  })
  nest <- function(selector) {
    ensemble(
      list(ensemble(list(selector, "relieff"), split_subsample(2)), "mrmr"),
      split_bootstrap(2)
    )
  }
  native <- feature_ranking(seeded_fit(data$x[, 13:24], data$y, nest("anova")))
  for (threads in 1:2) {
    fit <- seeded_fit(data$x[, 13:24], data$y, nest(in_r), threads = threads)
    expect_equal(feature_ranking(fit), native)
  }
})

test_that("random functions get their own seeds, and leave R's stream alone", {
  random <- ensemble(sel_custom(function(x, y) runif(ncol(x))), split_subsample(8))
  fit <- function(method, ...) {
    withr::local_seed(1)
    list(select_features(Species ~ ., iris, method, ...), next_draw = runif(1))
  }
  first <- fit(random, threads = 1)
  expect_identical(fit(random, threads = 2), first)
  expect_identical(fit("anova")$next_draw, first$next_draw)
  expect_gt(ncol(unique(first[[1]]$members$ranks, MARGIN = 2)), 1)
})

test_that("the function sees its rows, and columns in their own order", {
  seen <- NULL
  spy <- sel_custom(function(x, y, group) {
    seen <<- list(x = x, y = y, group = group)
    seq_along(x)
  })
  x <- data.frame(z = 1:4, a = c("k", "l", "m", "m"))
  fit <- select_on_sample(x, c("u", "v", "w", "w"), spy, c(2, 0, 1, 0), group = c(7, 7, 8, 8))
  expect_identical(seen$x, data.frame(z = c(1L, 1L, 3L), a = factor(c("k", "k", "m"))))
  expect_identical(seen$y, factor(c("u", "u", "w")))
  expect_identical(seen$group, c(1L, 1L, 2L))
  expect_equal(scores_in(fit, names(x)), c(z = 1, a = 2))
})

test_that("scores are matched by name, and missing ones rank last together", {
  x <- iris[1:4]
  partial <- fixed_scores(Sepal.Width = -5, Petal.Width = NA, Sepal.Length = -1)
  expect_equal(unname(shared_ranks(x, iris$Species, partial)), c(1, 2, 3.5, 3.5))
  column <- sel_custom(function(x, y) cor(rev(x), as.integer(y)))
  expect_equal(scores_of(x, iris$Species, column), cor(x, as.integer(iris$Species))[, 1])
})

test_that("names are a subset, best first", {
  named <- fixed_scores("Sepal.Width", "Petal.Length", "Sepal.Length")
  fit <- select_features(Species ~ ., iris, named, keep = 1)
  expect_identical(selected_features(fit), c("Sepal.Width", "Petal.Length", "Sepal.Length"))
  empty <- select_features(Species ~ ., iris, fixed_scores(character()))
  expect_identical(selected_features(empty), character())
  expect_output(print(empty), "named no")
})

test_that("two functions with the same code keep their own results", {
  fit <- select_features(Species ~ ., iris, ensemble(list(fixed_scores(1:4), fixed_scores(4:1))))
  expect_equal(rowSums(fit$members$ranks), rep(5, 4))
})

test_that("a custom selector may itself select features", {
  inner <- sel_custom(function(x, y) scores_of(x, y, "relieff"))
  expect_identical(
    scores_of(iris[1:4], iris$Species, inner),
    scores_of(iris[1:4], iris$Species, "relieff")
  )
})

test_that("failures and bad answers are errors that name the cause", {
  run <- function(fun) {
    select_features(Species ~ ., iris, ensemble(list(sel_custom(fun), "anova"), split_bootstrap(9)))
  }
  class <- "featsemble_error_custom"
  expect_error(run(function(x, y) stop("no {luck}")), "no {luck}", fixed = TRUE, class = class)
  expect_error(run(function(x, y) 1:3), "3 scores for 4", class = class)
  expect_error(run(function(x, y) "Petal"), "unknown features: `Petal`", class = class)
  expect_error(run(function(x, y) names(x)[c(1, 1)]), "twice", class = class)
  expect_error(run(function(x, y) list(1)), "must return scores", class = class)
  expect_error(sel_custom(function(x) 1), "function of", class = "featsemble_error_argument")
})
