#' Take one metric, classifier and threshold from a study
#'
#' @param study A study.
#' @param datasets,methods Character vectors of those to keep, or `NULL` for all.
#' @param settings A list of the arguments `metric`, `classifier` and `keep`.
#' @noRd
study_results <- function(study, datasets, methods, settings) {
  settings$metric <- settings$metric %||% study$metrics[1]
  chosen <- choose_settings(narrow_values(as.data.frame(study), datasets, methods), settings)
  new_results(chosen$table[c("dataset", "method", "split", "value")], list(
    higher_is_better = metric_directions[[chosen$metric]],
    metric = chosen$metric,
    setting = chosen$setting,
    study = study
  ))
}

#' Keep the rows of one metric, classifier and threshold
#'
#' @param table A data frame.
#' @inheritParams study_results
#' @param free A character vector of the columns that may hold settings.
#' @return A list of the `table`, the columns `used`, the `metric`, and the `setting`: a named
#'   character vector of the classifier and threshold, as far as there are any.
#' @noRd
choose_settings <- function(table, settings, free = names(table)) {
  refuse_given(settings[setdiff(c("classifier", "keep"), free)], "a table that has no such column")
  if (!is.null(settings$metric) && !rlang::is_string(settings$metric)) {
    fail("argument", "`metric` must be one name, not {describe(settings$metric)}.")
  }
  used <- intersect(c("metric", "classifier", "keep"), free)
  chosen <- character()
  for (arg in used) {
    labels <- as.character(table[[arg]])
    applies <- arg != "keep" | labels != "any"
    if (any(applies)) {
      given <- settings[[arg]]
      if (is.numeric(given) && is.numeric(table[[arg]])) given <- as.character(given)
      chosen[arg] <- choose_setting(labels[applies], given, arg)
      table <- table[!applies | labels == chosen[arg], , drop = FALSE]
    }
  }
  metric <- if ("metric" %in% used) chosen[["metric"]] else settings$metric
  list(table = table, used = used, metric = metric, setting = chosen[names(chosen) != "metric"])
}
