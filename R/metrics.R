#' Score predictions
#'
#' `confusion_matrix()` counts rows by their true class (rows) and predicted class (columns).
#' `classification_metrics()` sums that up. Labels are matched by their text, so a class that was
#' never predicted, or never seen in training, counts as misclassified. Rows without a true label
#' are dropped, with a message.
#'
#' @section Metrics:
#' With one class as positive and the rest as negative:
#'
#' | Metric | Definition |
#' |---|---|
#' | `sensitivity` | the share of positives that are found (recall) |
#' | `specificity` | the share of negatives that are called negative |
#' | `precision` | the share of rows called positive that are so |
#' | `f1` | the harmonic mean of precision and sensitivity |
#' | `balanced_accuracy` | the mean of sensitivity and specificity |
#' | `g_mean` | their geometric mean |
#' | `auc` | the chance that a positive has a higher probability than a negative |
#'
#' Of all classes together:
#'
#' | Metric | Definition |
#' |---|---|
#' | `accuracy`, `error` | the share of rows that are right, and wrong |
#' | `kappa` | Cohen's agreement beyond chance |
#' | `mcc` | Matthews's correlation, in Gorodkin's form for several classes |
#' | `brier` | half the mean of the squared errors of the probabilities, summed over classes |
#' | `log_loss` | the mean of \eqn{-\log} of the true class's probability, floored at 2e-16 |
#'
#' With more than two classes and no `positive`, the first five are means over the classes for which
#' they are defined. So chance gives a `balanced_accuracy` of 0.5 however many classes there are,
#' and the mean recall, which some call balanced accuracy, is `sensitivity`. `g_mean` is then the
#' geometric mean of the sensitivities, and `auc` is Hand and Till's mean over pairs of classes.
#'
#' A metric that would divide by zero is `NA`. The definitions are those of the yardstick package.
#'
#' @param truth A vector of true labels. For `classification_metrics()`, also a confusion matrix.
#' @param predicted A vector of predicted labels, or `NULL` for the likeliest class in `prob`.
#' @param prob A matrix or data frame of probabilities with a column named after each class; with
#'   two classes, also a vector for the positive one. Or `NULL`, to leave out the metrics that need
#'   it.
#' @param positive The label of the positive class. With two classes the default is `TRUE`, 1,
#'   "yes", "pos" or "positive" if its opposite is the other label, and else the first level.
#' @param by_class A logical flag: give the first table's metrics with each class as positive in
#'   turn?
#' @return `confusion_matrix()`: a table.
#'
#'   `classification_metrics()`: a data frame of `metric` and `value`, which prints its attribute
#'   `positive`. With `by_class`, it starts with a column `class`.
#' @references Hand DJ, Till RJ (2001). A simple generalisation of the area under the ROC curve for
#'   multiple class classification problems. *Machine Learning* 45, 171-186.
#' @examples
#' truth <- rep(c("healthy", "ill"), c(95, 5))
#' predicted <- rep(c("healthy", "ill", "healthy"), c(91, 7, 2))
#' confusion_matrix(truth, predicted)
#' classification_metrics(truth, predicted, positive = "ill")
#' @export
classification_metrics <- function(truth, predicted = NULL, prob = NULL, positive = NULL,
                                   by_class = FALSE) {
  check_flag(by_class)
  if (is.matrix(truth) && ncol(truth) > 1) {
    return(metrics_of_table(truth, positive, by_class))
  }
  cases <- as_cases(truth, predicted, prob, positive)
  metrics <- setdiff(names(metric_directions), if (is.null(prob)) probability_metrics)
  if (!by_class) {
    result <- data.frame(metric = metrics, value = c(score_sets(cases, metrics, cases$positive)))
    return(new_metrics(result, cases$labels[cases$positive]))
  }
  metrics <- setdiff(metrics, c("accuracy", "error", "kappa", "mcc", "brier", "log_loss"))
  values <- lapply(seq_len(cases$classes), function(class) score_sets(cases, metrics, class))
  result <- data.frame(
    class = rep(cases$labels, each = length(metrics)), metric = metrics, value = unlist(values)
  )
  new_metrics(result, NA_character_)
}

#' @rdname classification_metrics
#' @export
confusion_matrix <- function(truth, predicted) {
  cases <- as_cases(truth, predicted)
  classes <- cases$classes
  if (classes > max_classes) {
    fail("limit", "The labels have {classes} classes; the limit is {max_classes}.")
  }
  counts <- tabulate(cases$truth + classes * (cases$predicted - 1L), classes^2)
  as.table(matrix(counts, classes, dimnames = list(truth = cases$labels, predicted = cases$labels)))
}

#' @param counts A confusion matrix.
#' @inheritParams classification_metrics
#' @noRd
metrics_of_table <- function(counts, positive, by_class) {
  if (!rlang::is_integerish(c(counts), finite = TRUE) || any(counts < 0) || sum(counts) > 1e8) {
    fail("argument", "A confusion matrix must hold counts, of at most 100 million rows.")
  }
  counts <- as.data.frame(as.table(counts))
  classification_metrics(
    rep(counts[[1]], counts[[3]]),
    rep(counts[[2]], counts[[3]]),
    NULL,
    positive,
    by_class
  )
}

#' @param result A data frame.
#' @param positive A string, or `NA` if each class is positive in turn.
#' @noRd
new_metrics <- function(result, positive) {
  structure(result, positive = positive, class = c("featsemble_metrics", "data.frame"))
}

#' @export
print.featsemble_metrics <- function(x, digits = 4, ...) {
  positive <- attr(x, "positive")
  if (!is.null(positive)) {
    writeLines(paste("Positive class:", if (is.na(positive)) "each in turn" else shorten(positive)))
  }
  shown <- as.data.frame(x)
  shown$class <- if (!is.null(shown$class)) shorten(as.character(shown$class))
  print(shown, digits = digits, row.names = FALSE, ...)
  if (anyNA(x$value)) {
    writeLines("NA: undefined here, since a class is absent or is never predicted.")
  }
  invisible(x)
}

#' Check predictions, and number their classes
#'
#' @inheritParams classification_metrics
#' @return A list for [score_sets()], with the classes' `labels` and the `positive` one's number.
#' @noRd
as_cases <- function(truth, predicted, prob = NULL, positive = NULL) {
  truth <- as_labels(truth, NROW(truth), "truth")
  check_predictions(list(predicted = predicted, prob = prob), length(truth))
  if (!is.null(predicted)) {
    predicted <- as_labels(predicted, length(truth), "predicted")
  }
  named <- if (NCOL(prob) > 1) probability_names(prob)
  labels <- setdiff(c(levels(truth), levels(predicted), named), NA)
  positive <- find_positive(labels, positive)
  if (!is.null(prob)) {
    prob <- as_probabilities(as_class_columns(prob, labels, positive), labels, "`prob`")
  }
  number <- function(x) {
    numbers <- match(levels(x), labels)
    if (identical(numbers, seq_along(numbers))) as.integer(x) else numbers[x]
  }
  truth <- number(truth)
  predicted <- if (is.null(predicted)) max.col(prob, "first") else number(predicted)
  rows <- seq_along(truth)
  if (anyNA(truth)) {
    rows <- which(!is.na(truth))
    tell("unlabelled", "Dropped {length(truth) - length(rows)} row{?s} without a true label.")
    truth <- truth[rows]
    predicted <- predicted[rows]
    prob <- prob[rows, , drop = FALSE]
  }
  if (length(rows) == 0) {
    fail("data", "No row has a true label.")
  }
  if (anyNA(predicted)) {
    fail("data", "`predicted` is missing in row {rows[is.na(predicted)][1]}.")
  }
  list(
    truth = truth, predicted = predicted, prob = prob,
    set = rep(1L, length(rows)), sets = 1L, classes = length(labels), labels = labels,
    positive = positive
  )
}

#' @param given A list of the `predicted` and `prob` arguments.
#' @param rows The number of true labels.
#' @noRd
check_predictions <- function(given, rows) {
  given <- Filter(Negate(is.null), given)
  if (length(given) == 0) {
    fail("argument", "Give the `predicted` labels, or their probabilities in `prob`.")
  }
  for (arg in names(given)[vapply(given, NROW, 0) != rows]) {
    fail("argument", "`truth` has {rows} row{?s}, but `{arg}` has {NROW(given[[arg]])}.")
  }
}

#' The number of the positive class, or `NA` if there are several classes and none is named
#'
#' @param labels A character vector of the classes.
#' @inheritParams classification_metrics
#' @noRd
find_positive <- function(labels, positive = NULL) {
  if (!is.null(positive)) {
    is_one <- is.atomic(positive) && length(positive) == 1
    found <- if (is_one) which(labels %in% c(as.character(positive), level_text(positive)))[1]
    if (!isTRUE(found > 0)) {
      fail("argument", "`positive` must be one of {quote_names(labels)}, not {describe(positive)}.")
    }
    return(found)
  }
  if (length(labels) != 2) {
    return(NA_integer_)
  }
  plain <- tolower(labels)
  negated <- plain[1] %in% c("false", "0", "-1", "no", "neg", "negative") &&
    plain[2] %in% c("true", "1", "+1", "yes", "pos", "positive")
  if (negated) 2L else 1L
}

#' @inheritParams find_positive
#' @inheritParams classification_metrics
#' @noRd
as_class_columns <- function(prob, labels, positive) {
  if (NCOL(prob) > 1) {
    return(prob)
  }
  prob <- unlist(prob, use.names = FALSE)
  if (length(labels) != 2 || !is.numeric(prob)) {
    fail(
      "argument",
      "`prob` must have a column of probabilities for each of {quote_names(labels)}."
    )
  }
  structure(
    cbind(c(prob), 1 - c(prob)),
    dimnames = list(NULL, c(labels[positive], labels[-positive]))
  )
}

#' The classes that columns of probabilities are named after, as tidymodels names them too
#'
#' @inheritParams classification_metrics
#' @noRd
probability_names <- function(prob) {
  if (!is.null(colnames(prob))) sub("^[.]pred_", "", colnames(prob))
}

#' Put probabilities in the order of some classes; one without a column gets 0
#'
#' @param prob A matrix or data frame.
#' @inheritParams find_positive
#' @param what A string: what to call `prob` in an error.
#' @param allow_na A logical flag.
#' @noRd
as_probabilities <- function(prob, labels, what, allow_na = FALSE) {
  names <- probability_names(prob)
  prob <- as.matrix(prob)
  if (is.null(names) || anyDuplicated(names) || !all(names %in% labels)) {
    fail("argument", "{what} must have its columns named after the classes, {quote_names(labels)}.")
  }
  if (!is.numeric(prob) || !isTRUE(all(prob >= -1e-9 & prob <= 1 + 1e-9, na.rm = allow_na))) {
    fail("argument", "{what} must hold probabilities from 0 to 1.")
  }
  result <- matrix(0, nrow(prob), length(labels))
  result[, match(names, labels)] <- prob
  result
}
