# What is made from data must outlast changes to them, and take new rows in any of their forms.

test_that("a model outlasts the editing of its data.table in place", {
  table <- data.table::as.data.table(iris[3:4])
  model <- fit_classifier(table, iris$Species, "lda", "all")
  cuts <- discretize_features(table, iris$Species)
  before <- list(predict(model, iris), predict(cuts, iris))
  data.table::setcolorder(table, 2:1)
  data.table::set(table, j = "more", value = 1)
  expect_identical(list(predict(model, iris), predict(cuts, iris)), before)
})

test_that("a dataset outlasts the sorting of its data.table in place", {
  makers <- list(
    function(table) as_dataset(table, "Species"),
    function(table) as_dataset(Species ~ ., table),
    function(table) as_dataset(list(x = table, y = table$Species))
  )
  for (make in makers) {
    table <- data.table::as.data.table(iris)
    dataset <- suppressMessages(make(table))
    data.table::setkeyv(table, "Sepal.Width")
    data.table::setcolorder(table, 5:1)
    expect_identical(dataset[c("x", "y")], list(x = iris[1:4], y = iris$Species))
  }
})

test_that("dates and durations may come in another class or unit", {
  days <- round(10 * iris$Petal.Length)
  old <- data.frame(day = as.Date("2020-01-01") + days)
  old$wait <- as.difftime(iris[[4]], units = "hours")
  new <- data.frame(day = as.POSIXct(old$day), wait = as.difftime(60 * iris[[4]], units = "mins"))
  expect_equal(
    probabilities_of(old, iris$Species, "lda", new),
    probabilities_of(iris[3:4], iris$Species, "lda", iris)
  )
})

test_that("a custom classifier gets new rows stored as the training rows were", {
  dense <- as.matrix(iris[1:4])
  sparse <- Matrix::Matrix(dense, sparse = TRUE)
  alike <- clf_custom(
    function(x, y) class(x),
    function(model, x) rep(if (identical(class(x), model)) "virginica" else "setosa", nrow(x))
  )
  for (old in list(dense, sparse)) {
    for (new in list(dense, sparse, iris)) {
      expect_true(all(classes_of(old, iris$Species, alike, new) == "virginica"))
    }
  }
})

test_that("new rows without the training data's names are told so", {
  model <- fit_classifier(iris[1:4], iris$Species, "lda", "all")
  expect_error(
    predict(model, unname(as.matrix(iris[1:4]))), "no column names, but",
    class = "featsemble_error_data"
  )
})
