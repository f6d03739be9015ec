# Checks that results have the shape that a test needs.

#' Read the results of exactly two methods
#'
#' @param x As for [as_results()], or a numeric vector of differences.
#' @param methods Two strings, or `NULL`.
#' @param ... Passed to [as_results()].
#' @param higher_is_better As for [as_results()].
#' @noRd
as_result_pair <- function(x, methods, ..., higher_is_better = NULL) {
  if (is.numeric(x) && length(dim(x)) < 2) {
    if (!is.null(methods)) {
      fail("argument", "A vector `x` must hold the differences, as in `a - b`, with no `methods`.")
    }
    x <- cbind(first = as.vector(x), second = numeric(length(x)))
    higher_is_better <- higher_is_better %||% TRUE
    results <- as_results(x, ..., higher_is_better = higher_is_better, check_scale = FALSE)
  } else {
    results <- as_results(x, ..., methods = methods, higher_is_better = higher_is_better)
  }
  check_two_methods(colnames(results$means))
  results
}

#' @param methods A character vector of the methods at hand.
#' @noRd
check_two_methods <- function(methods) {
  if (length(methods) != 2) {
    fail("shape", c(
      "This test compares two methods, but there {?is/are} {length(methods)}.",
      i = if (length(methods) > 2) "Name two of {quote_names(methods, 30)} in `methods`.",
      i = if (length(methods) > 2) "`compare_methods()` compares them all."
    ))
  }
}

#' @param results Results.
#' @noRd
check_several_methods <- function(results) {
  if (ncol(results$means) < 2) {
    fail("shape", "There is nothing to compare {quote_names(colnames(results$means))} with.")
  }
}

#' @inheritParams check_several_methods
#' @noRd
check_several_datasets <- function(results) {
  check_several_methods(results)
  if (nrow(results$means) < 2) {
    fail("shape", c(
      "This test needs several data sets, but there is one. Folds do not count as data sets.",
      i = "For one, use `compare_corrected_t()`, `compare_5x2cv()` or `compare_mcnemar()`.",
      i = "`compare_methods()` chooses among them."
    ))
  }
}

#' @inheritParams check_several_methods
#' @noRd
check_one_dataset <- function(results) {
  if (nrow(results$means) > 1) {
    fail("shape", c(
      "This test is for one data set, but there are {nrow(results$means)}.",
      i = "Choose one with `dataset`, or use `compare_wilcoxon()` or `compare_methods()` on all.",
      i = if (is.null(results$study)) "If the rows are folds, give `split` and `test_fraction`."
    ))
  }
}

#' @inheritParams check_several_methods
#' @noRd
check_complete_results <- function(results) {
  gaps <- which(is.na(results$means), arr.ind = TRUE)
  if (nrow(gaps) == 0) {
    return(invisible())
  }
  cells <- data.frame(dataset = rownames(gaps), method = colnames(results$means)[gaps[, 2]])
  several <- nrow(results$means) > 1
  fail("missing", c(
    "Results are missing, on some or all splits, for {name_cells(cells)}.",
    i = if (!is.null(results$study)) "Either the metric is undefined there, or see `$failures`.",
    i = "Choose other `methods`.",
    i = if (several) "Or leave those data sets out with `drop_incomplete = TRUE`.",
    i = if (several) "`compare_friedman(test = \"skillings_mack\")` uses every result there is."
  ), cells = cells)
}

#' @param alpha The value to check.
#' @noRd
check_alpha <- function(alpha) {
  check_number(alpha, above = 0, max = 0.5)
}
