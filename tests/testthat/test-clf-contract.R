# The rules that hold for every classifier. A new one is covered as soon as it is registered.

training <- mixed_data(90)
new <- mixed_data(45, seed = 2)
by_centroid <- clf_custom(
  function(x, y) tapply(x[, 1], y, mean, na.rm = TRUE),
  function(model, x) names(model)[vapply(x[, 1], function(v) which.min(abs(model - v))[1], 0)]
)

for (name in cpp_classifiers()$name) {
  title <- function(text) paste0(name, ": ", text)
  expected <- probabilities_of(training$x, training$y, name, new$x)

  test_that(title("mixed types and gaps give probabilities that find the signal"), {
    expect_equal(rowSums(expected), rep(1, 45))
    expect_gte(min(expected), 0)
    expect_gt(mean(classes_of(training$x, training$y, name, new$x) == new$y), 0.65)
  })

  test_that(title("a seed gives one answer on any threads and vector width"), {
    wide <- sparse_data(150, 300)
    answer <- function(threads) {
      probabilities_of(wide$x, wide$y, name, wide$x + 1, threads = threads)
    }
    first <- answer(1)
    for (other in at_each_vector_width(function() answer(2))) expect_identical(other, first)
  })

  test_that(title("the coding of columns and labels does not matter"), {
    recode <- function(x) {
      x <- rev(x)
      x$colour <- factor(x$colour, rev(levels(x$colour)))
      x$flag <- as.character(x$flag)
      x
    }
    y <- factor(training$y, c("r", "unused", "p", "q"))
    recoded <- probabilities_of(recode(training$x), y, name, recode(new$x))
    expect_identical(recoded[, colnames(expected)], expected)
    expect_identical(probabilities_of(training$x, training$y, name, recode(new$x)), expected)
    counts <- sparse_data()
    sparse <- Matrix::Matrix(counts$x, sparse = TRUE)
    expect_identical(
      probabilities_of(sparse, counts$y, name, sparse),
      probabilities_of(counts$x, counts$y, name, as.data.frame(counts$x))
    )
  })

  test_that(title("a row's prediction does not depend on the other rows, or on saving"), {
    model <- withr::with_seed(1, fit_classifier(training$x, training$y, name, "all"))
    saved <- unserialize(serialize(model, NULL))
    expect_identical(predict(saved, new$x[7, ], type = "prob"), expected[7, , drop = FALSE])
    expect_length(predict(saved, new$x[0, ]), 0)
  })

  test_that(title("unseen levels, all gaps and vast values give probabilities"), {
    odd <- new$x[1:3, ]
    odd$colour <- "purple"
    odd[2, ] <- NA
    odd[3, c("strong", "noise")] <- c(1e308, -1e308)
    expect_equal(rowSums(probabilities_of(training$x, training$y, name, odd)), rep(1, 3))
  })

  test_that(title("tiny, constant and extreme training sets give probabilities"), {
    extreme <- data.frame(huge = training$x$strong * 3e307, tiny = training$x$weak * 1e-300)
    sets <- list(
      list(data.frame(a = 1:2), c("u", "v")),
      list(data.frame(a = rep(1, 6), b = NA_real_, c = "same"), c(1, 1, 1, 1, 2, 3)),
      list(extreme, replace(as.character(training$y), 1, "lone"))
    )
    for (set in sets) {
      expect_equal(
        rowSums(probabilities_of(set[[1]], set[[2]], name, set[[1]])),
        rep(1, nrow(set[[1]]))
      )
    }
  })

  test_that(title("a study's split is the same model as one fitted to its rows"), {
    data <- as_dataset(training$x, training$y, test = as_dataset(new$x, new$y))
    model <- withr::with_seed(1, fit_classifier(data, name, "relieff", keep = 4))
    study <- withr::with_seed(1, evaluate_methods(data, "relieff", name, 4, split_given()))
    # A study's splits have their own seeds.
    expect_equal(
      unname(as.matrix(study_predictions(study)[c("prob_p", "prob_q", "prob_r")])),
      unname(predict(model, new$x, type = "prob")),
      tolerance = if (name %in% c("forest", "svm", "logistic")) 0.2 else 1e-12
    )
  })
}

for (classifier in c(as.list(cpp_classifiers()$name), list(by_centroid))) {
  title <- function(text) paste0(as_spec(classifier, "classifier")$name, ": ", text)

  test_that(title("without features it predicts the priors"), {
    y <- rep(c("a", "b", "c"), c(20, 60, 10))
    model <- fit_classifier(training$x, y, classifier, "none")
    expect_equal(predict(model, new$x[1, ], type = "prob"), cbind(a = 2, b = 6, c = 1) / 9)
    expect_identical(as.character(predict(model, new$x[1:2, 0])), c("b", "b"))
  })

  test_that(title("a class absent from training is misclassified, not dropped"), {
    for (train in list(1:100, 1:50)) {
      flowers <- as_dataset(iris[3:5], "Species")
      study <- suppressMessages(seeded_study(
        flowers,
        "all",
        classifier,
        resampling = split_custom(train, c(101:150)),
        metrics = "accuracy"
      ))
      expect_identical(study$results$value, 0)
      expect_identical(study_predictions(study)$prob_virginica, numeric(50))
    }
  })
}

test_that("custom classifiers may answer with labels or probabilities, and see training levels", {
  logistic <- clf_custom(
    function(x, y) glm(y ~ ., binomial, cbind(x, y)),
    function(model, x) {
      p <- predict(model, x, type = "response")
      cbind(`1` = p, `0` = 1 - p)
    }
  )
  cars <- transform(mtcars[c("wt", "vs")], vs = as.character(vs))
  new <- data.frame(wt = c(3, 3), vs = c("1", "other"))
  direct <- predict(glm(mtcars$am ~ ., binomial, cars), new[1, ], type = "response")
  expect_equal(probabilities_of(cars, mtcars$am, logistic, new)[, "1"], c(direct[[1]], 13 / 32))
  expect_gt(mean(classes_of(iris[3], iris$Species, by_centroid, iris) == iris$Species), 0.9)
  wrong <- clf_custom(function(x, y) NULL, function(model, x) rep("rose", nrow(x)))
  expect_error(
    classes_of(iris[3], iris$Species, wrong, iris),
    "`rose`",
    class = "featsemble_error_custom"
  )
})

test_that("a model checks new data, and refuses to run if it has been altered", {
  model <- fit_classifier(Species ~ ., iris, "knn", "anova", keep = 2)
  expect_identical(selected_features(model), c("Petal.Length", "Petal.Width"))
  expect_snapshot(model)
  expect_error(predict(model, iris[1:3]), "`Petal.Width`", class = "featsemble_error_data")
  expect_error(
    predict(model, transform(iris, Petal.Width = "wide")),
    "Petal.Width",
    class = "featsemble_error"
  )
  model$trained$arrays$points <- 1
  expect_error(predict(model, iris), "damaged", class = "featsemble_error_data")
})
