test_that("every kind of table gives the same fit", {
  skip_if_not_installed("tibble")
  expected <- seeded_fit(iris[1:4], iris$Species)
  tables <- list(iris[c(5, 1:4)], tibble::as_tibble(iris), data.table::as.data.table(iris))
  for (table in tables) {
    expect_identical(seeded_fit(Species ~ ., table), expected)
    expect_identical(seeded_fit(table, "Species"), expected)
  }
  expect_identical(seeded_fit(formula = Species ~ ., data = iris), expected)
  x <- as.matrix(iris[1:4])
  for (form in list(x, Matrix::Matrix(x), methods::as(x, "TsparseMatrix"))) {
    expect_identical(seeded_fit(form, iris["Species"]), expected)
  }
})

test_that("the target is never a feature", {
  expect_message(fit <- select_features(iris, iris$Species, "mrmr", keep = 4), "`Species`.*target")
  expect_setequal(selected_features(fit), names(iris)[1:4])
  fit <- select_features(factor(am) ~ . + am, mtcars)
  expect_false("am" %in% fit$ranking$feature)
})

test_that("formulas add and remove columns", {
  features <- function(formula, ...) sort(select_features(formula, mtcars, ...)$ranking$feature)
  expect_identical(features(am ~ wt + hp), c("hp", "wt"))
  expect_identical(features(am ~ . - (wt + hp) - mpg - 1), sort(names(mtcars)[-c(1, 4, 6, 9)]))
  expect_identical(features(am ~ wt, always = "hp", group = "cyl"), c("hp", "wt"))
  expect_error(features(am ~ log(wt)), "log(wt)", fixed = TRUE, class = "featsemble_error")
  expect_error(features(am ~ . - weight), "`weight`", class = "featsemble_error")
  expect_error(features(class ~ .), "`class`", class = "featsemble_error_target")
  expect_error(features(~wt), "left", class = "featsemble_error")
})

test_that("names stay as typed", {
  names <- c("1007_s_at", "HLA-A x", "{stop()}", "gr\u00f6\u00dfe")
  data <- stats::setNames(iris, c(names, "the class"))
  fit <- select_features(`the class` ~ ., data, keep = 4)
  expect_setequal(selected_features(fit), names)
  expect_named(predict(fit, data), selected_features(fit))
  expect_error(predict(fit, data[-3]), "{stop()}", fixed = TRUE)
  expect_setequal(
    select_features(unname(as.matrix(iris[1:2])), iris$Species)$ranking$feature,
    c("V1", "V2")
  )
})

test_that("wide formulas work", {
  withr::local_seed(1)
  data <- as.data.frame(matrix(rnorm(8 * 50000), 8))
  data$y <- y8
  expect_equal(nrow(feature_ranking(select_features(y ~ ., data, "info_gain"))), 50000)
  spelled <- reformulate(names(data)[1:3000], "y")
  expect_equal(nrow(feature_ranking(select_features(spelled, data, "info_gain"))), 3000)
})

test_that("a sparse matrix too large to make dense is ranked", {
  skip_on_cran()
  withr::local_seed(1)
  y <- rep(1:2, 25000)
  x <- cbind(y - 1, Matrix::rsparsematrix(50000, 200000, nnz = 2e5))
  fit <- select_features(x, y, ensemble(list("info_gain", "anova", sel_mrmr(depth = 3))), keep = 1)
  expect_identical(selected_features(fit), "V1")
})

test_that("dates are numbers", {
  days <- c(1, 2, 3, 4, 11, 12, 13, 14)
  x <- data.frame(
    days,
    date = as.Date("2020-01-01") + days,
    gap = as.difftime(days, units = "days")
  )
  x$time <- as.POSIXlt(x$date)
  scores <- scores_of(x, y8, "anova")
  expect_equal(unname(scores), rep(scores[["days"]], 4))
})

test_that("a group's column is not a feature", {
  data <- cbind(iris, plot = rep(1:30, each = 5))
  method <- ensemble("anova", split_subsample(3))
  by_name <- seeded_fit(Species ~ ., data, method, group = "plot")
  expect_message(by_value <- seeded_fit(Species ~ ., data, method, group = data$plot), "`plot`")
  expect_identical(by_value, by_name)
  expect_false("plot" %in% by_name$ranking$feature)
})

test_that("thresholds keep what they say", {
  data <- sonar()
  kept <- function(keep) selected_features(select_features(Class ~ ., data, "info_gain", keep))
  expect_length(kept(keep_log2()), 6)
  expect_length(kept(keep_fraction(0.25)), 15)
  expect_length(kept(keep_fraction(0.001)), 1)
  expect_length(kept(keep_fraction(0.075)), 5)
  expect_length(kept(60), 60)
  scores <- scores_of(data[1:60], data$Class, "info_gain")
  expect_setequal(kept(keep_above(0)), names(scores)[scores > 0])
  expect_length(kept(keep_above(2)), 0)
  with_two <- select_features(
    Species ~ .,
    iris,
    keep = keep_fraction(0.5),
    always = names(iris)[1:2]
  )
  expect_length(selected_features(with_two), 3)
})

test_that("bad input gets an error that names the cause", {
  x <- iris[1:4]
  y <- iris$Species
  change <- function(...) {
    x[names(list(...))] <- list(...)
    x
  }
  expect_snapshot(error = TRUE, {
    select_features(x[0, ], y[0])
    select_features(x[0], y)
    select_features(x[1:50, ], y[1:50])
    select_features(x, y[-1])
    select_features(x, rep(NA, 150))
    select_features(x)
    select_features(x$Sepal.Width, y)
    select_features(as.matrix(iris), y)
    select_features(change(Petal.Width = c(1, 2, -Inf, 1:147)), y)
    select_features(change(notes = as.list(1:150)), y)
    select_features(change(wave = 1i), y)
    select_features(change(f = structure(rep(9L, 150), levels = "a", class = "factor")), y)
    select_features(cbind(TP53 = 1:4, TP53 = 4:1), y4)
    select_features(data.frame(id = letters[1:8]), y8)
    select_features(Sepal.Length ~ ., iris)
    select_features(x, 1:150)
    select_features(x, y, method = c("anova", "mrmr"))
    select_features(x, y, method = sel_anova)
    select_features(x, y, keep = 5)
    select_features(x, y, keep = 0)
    select_features(x, y, keep = 0.25)
    select_features(x, y, ensemble(combine = "mean"), keep = keep_above(1))
    select_features(x, y, always = "age")
    select_features(x, y, group = 1:3)
    select_features(x, y, group = c(1, NA, 1:148))
    select_features(x, y, threads = 0)
    select_features(x, y, kepe = 2)
  })
  expect_error(select_features(x, y, "relief"), "relief.*relieff", class = "featsemble_error")
})

test_that("damaged objects are errors, not crashes", {
  sparse <- Matrix::Matrix(as.matrix(iris[1:4]), sparse = TRUE)
  sparse@i[1] <- 100000L
  expect_error(select_features(sparse, iris$Species), "damaged", class = "featsemble_error_data")
  ragged <- structure(list(a = 1:4, b = 1:2), class = "data.frame", row.names = 1:4)
  expect_error(select_features(ragged, y4), "`b`", class = "featsemble_error_data")
  method <- sel_relieff()
  method$neighbours <- -1
  expect_error(select_features(Species ~ ., iris, method), "neighbours", class = "featsemble_error")
})

test_that("a call without data says what is missing", {
  expect_error(select_features(), "`x` is missing", class = "featsemble_error_argument")
})
