values_of <- function(...) with(classification_metrics(...), stats::setNames(value, metric))

# Sixty rows of three classes, with tied probabilities.
example_predictions <- function(classes) {
  withr::local_seed(1)
  truth <- factor(sample(classes, 60, TRUE, prob = seq_along(classes)), classes)
  prob <- prop.table(
    round(matrix(runif(60 * length(classes)), 60) * 4 + 1) + 2 * outer(truth, classes, "=="),
    1
  )
  colnames(prob) <- classes
  list(truth = truth, predicted = factor(classes[max.col(prob, "first")], classes), prob = prob)
}

test_that("metrics equal yardstick's for two and three classes", {
  # The answers of yardstick for example_predictions().
  expected <- read.csv(test_path("fixtures", "yardstick.csv"))
  for (part in split(expected, expected$classes)) {
    ours <- do.call(values_of, example_predictions(letters[seq_len(part$classes[1])]))
    expect_equal(unname(ours[part$metric]), part$value, tolerance = 1e-10)
  }
})

test_that("the confusion matrix has the truth in its rows, and matches labels by text", {
  counts <- confusion_matrix(factor(c("a", "a", "new")), factor(c("b", "a", "a"), c("b", "a")))
  expect_identical(
    dimnames(counts),
    list(truth = c("a", "new", "b"), predicted = c("a", "new", "b"))
  )
  expect_equal(c(counts), c(1, 1, 0, 0, 0, 0, 1, 0, 0))
  expect_equal(values_of(counts)[["accuracy"]], 1 / 3)
})

test_that("the AUC is never turned to its flattering side", {
  expect_equal(values_of(c(0, 0, 1, 1), prob = c(0.9, 0.8, 0.2, 0.1))[["auc"]], 0)
  expect_equal(values_of(c(0, 0, 1, 1), prob = c(0.9, 0.8, 0.2, 0.1), positive = 0)[["auc"]], 1)
})

test_that("large counts do not overflow", {
  expect_equal(
    values_of(matrix(c(6e4, 2e4, 2e4, 6e4), 2))[c("mcc", "kappa")],
    c(mcc = 0.5, kappa = 0.5)
  )
})

test_that("balanced accuracy sees what accuracy misses", {
  truth <- rep(c("A", "B"), c(95, 5))
  lazy <- values_of(truth, rep("A", 100), positive = "B")
  better <- values_of(truth, rep(c("A", "B", "A"), c(91, 7, 2)))
  expect_equal(c(lazy[["accuracy"]], better[["accuracy"]]), c(0.95, 0.94))
  expect_equal(
    c(lazy[["balanced_accuracy"]], round(better[["balanced_accuracy"]], 3)),
    c(0.5, 0.779)
  )
  expect_equal(better[["g_mean"]], sqrt(91 / 95 * 3 / 5))
  expect_identical(names(lazy)[is.na(lazy)], c("precision", "f1", "mcc"))
})

test_that("each class in turn is that class against the rest", {
  example <- example_predictions(c("a", "b", "c"))
  by_class <- do.call(classification_metrics, c(example, by_class = TRUE))
  binary <- values_of(example$truth == "b", example$predicted == "b", example$prob[, "b"])
  rows <- by_class$class == "b"
  expect_equal(by_class$value[rows], unname(binary[by_class$metric[rows]]))
  recalls <- by_class$value[by_class$metric == "sensitivity"]
  expect_equal(do.call(values_of, example)[["g_mean"]], prod(recalls)^(1 / 3))
})

test_that("the positive class is stated", {
  positive <- function(labels) attr(classification_metrics(labels, labels), "positive")
  labels <- list(c(FALSE, TRUE), c(-1, 1), c("No", "Yes"), c("M", "R"), 1:3)
  expect_identical(sapply(labels, positive), c("TRUE", "1", "Yes", "M", NA))
  expect_output(print(classification_metrics(y4, y4, positive = "b")), "Positive class: b")
})

test_that("bad predictions are errors that name the cause", {
  class <- "featsemble_error"
  expect_error(classification_metrics(y4, y8), "4 rows", class = class)
  expect_error(classification_metrics(y4, c("a", NA, "b", "b")), "row 2", class = class)
  expect_error(classification_metrics(y4, y4, positive = "c"), "`a`, `b`", class = class)
  expect_error(classification_metrics(y4, prob = c(1, 2, 3, 4)), "from 0 to 1", class = class)
  expect_error(classification_metrics(y4, prob = matrix(0.5, 4, 2)), "named after", class = class)
  expect_message(classification_metrics(c("a", NA, "b", "b"), y4), "1 row without")
})
