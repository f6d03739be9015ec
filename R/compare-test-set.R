#' The predictions of some methods for one test set
#'
#' @inheritParams compare_mcnemar
#' @param column A string: the column of [study_predictions()] to take from a study.
#' @return A list of `truth`, a named list of `predictions`, and for a study its `positive` class.
#' @noRd
test_set <- function(x, methods, truth, column, ...) {
  if (inherits(x, "featsemble_study")) {
    refuse_given(list(truth = truth), "a study")
    return(study_test_set(as_results(x, ..., methods = methods), column))
  }
  check_no_dots(...)
  if (!is.matrix(x) && !is.data.frame(x)) {
    fail("argument", "`x` must be a study or a table of predictions, not {describe(x)}.")
  }
  if (!is.atomic(truth) || length(truth) != nrow(x)) {
    fail("argument", "`truth` must give the class of each of the {nrow(x)} rows of `x`.")
  }
  predictions <- as.list(as.data.frame(x))
  names(predictions) <- make.unique(names(predictions))
  predictions <- predictions[check_among(methods, names(predictions), "methods")]
  predictions <- lapply(predictions, without_na_level)
  truth <- without_na_level(truth)
  if (anyNA(truth)) {
    known <- !is.na(truth)
    tell("left_out", "Left out {sum(!known)} row{?s} with no true class.")
    truth <- truth[known]
    predictions <- lapply(predictions, `[`, known)
  }
  list(truth = truth, predictions = check_predicted(predictions))
}

#' @param results Results from a study.
#' @inheritParams test_set
#' @noRd
study_test_set <- function(results, column) {
  check_one_dataset(results)
  check_testable_scheme(results)
  design <- results_design(results)
  if (length(design$splits$test) > 1) {
    fail("shape", c(
      "This test is for one test set, but the study has {length(design$splits$test)} splits.",
      i = "Use `compare_corrected_t()`."
    ))
  }
  if (design$groups > 0) {
    fail("shape", c(
      "A test on one test set takes its rows as independent, but these come in groups.",
      i = "Evaluate the methods with `split_cv()`, and use `compare_corrected_t()`."
    ))
  }
  if (column == "prob_positive" && is.na(design$positive)) {
    fail("shape", "DeLong's test needs two classes. For more, use `split_cv()`.")
  }
  rows <- study_predictions(results$study, rownames(results$means))
  methods <- colnames(results$means)
  for (arg in names(results$setting)) {
    rows <- rows[rows[[arg]] == results$setting[[arg]] | (arg == "keep" & rows$keep == "any"), ]
  }
  first <- rows[!duplicated(rows$row), ]
  predictions <- lapply(stats::setNames(nm = methods), function(method) {
    own <- rows[rows$method == method, ]
    own[[column]][match(first$row, own$row)]
  })
  list(truth = first$truth, predictions = check_predicted(predictions), positive = design$positive)
}

#' @param predictions A named list of vectors.
#' @noRd
check_predicted <- function(predictions) {
  gaps <- vapply(predictions, anyNA, NA) | lengths(predictions) == 0
  if (any(gaps)) {
    fail("missing", "Predictions of {quote_names(names(predictions)[gaps])} are missing.")
  }
  predictions
}

#' A factor's `NA` level is a missing label, as it is in training
#'
#' @param values A vector.
#' @noRd
without_na_level <- function(values) {
  if (anyNA(levels(values))) factor(values, stats::na.omit(levels(values))) else values
}
