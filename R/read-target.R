# Names of the class column, surest first. Files that declare their types follow Weka's habit of
# putting the class last, and may have a feature with one of the looser names.
class_names <- c("class", "classes", "class_label", "classlabel", "target", "label", "labels")
loose_class_names <- c(
  "diagnosis", "outcome", "response", "y", "survived", "species", "disease state", "disease",
  "phenotype"
)

#' Name the target column
#'
#' @param table A table from [new_table()].
#' @param how The list of reading options.
#' @param taken A character vector: the columns that have another role.
#' @param source A source.
#' @return A string, or `NULL` for a test file without labels.
#' @noRd
target_column <- function(table, how, taken, source) {
  known <- table$label_columns %||% c(colnames(table$x), names(table$about))
  if (!is.null(how$target)) {
    return(known[column_positions(how$target, known, "target")])
  }
  if (isTRUE(how$like$target %in% known)) {
    return(how$like$target)
  }
  if (length(table$target) == 1) {
    return(table$target)
  }
  if (is.null(how$like)) guess_target(table, taken, source)
}

#' @inheritParams target_column
#' @noRd
guess_target <- function(table, taken, source) {
  apart <- table$label_columns %||% names(table$about)
  if (length(table$target) > 1) {
    fail_target(source, "It declares several outputs.", table$target)
  }
  if (length(apart) > 0) {
    return(guess_among(table, setdiff(apart, taken), source))
  }
  columns <- setdiff(colnames(table$x), taken)
  if (length(columns) == 0) {
    fail_file(source, NULL, "No column is left to be the target.")
  }
  named_target(table, columns) %||% last_target(table, columns, source)
}

#' The column of classes with the surest name, or `NULL`
#'
#' @inheritParams target_column
#' @param columns A character vector: the columns to choose from.
#' @noRd
named_target <- function(table, columns) {
  names <- c(class_names, if (!table$typed) loose_class_names)
  # Beside an x, y is a coordinate.
  rank <- match(tolower(columns), setdiff(names, if (any(columns %in% c("x", "X"))) "y"))
  named <- columns[order(rank, na.last = NA)]
  target <- Find(function(name) is_class_column(table_column(table, name)), named)
  last <- columns[length(columns)]
  if (!is.null(target) && target != last && is_plausible_class(table_column(table, last))) {
    tell("target", "Took {quote_names(target)} for the target; `target` names another column.")
  }
  target
}

#' The last column, unless something speaks against it
#'
#' @inheritParams named_target
#' @inheritParams target_column
#' @noRd
last_target <- function(table, columns, source) {
  if (!is.data.frame(table$x) && !table$typed) {
    fail("target", c(
      "{quote_names(source$name)} holds no labels.",
      i = "Give them, or the path of their file, as `labels`."
    ))
  }
  last <- columns[length(columns)]
  values <- table_column(table, last)
  declared <- table$typed && inherits(values, c("numeric", "factor"))
  if (declared || length(columns) == 1) {
    return(last)
  }
  if (!is_plausible_class(values)) {
    cause <- "Its last column, {quote_names(last)}, does not look like a class."
    fail_target(source, cause, likely_targets(table, columns), colnames(table$x))
  }
  if (!table$named) {
    check_unnamed_target(table, columns, source)
  }
  last
}

#' Files without a header often start with their class
#'
#' @inheritParams last_target
#' @noRd
check_unnamed_target <- function(table, columns, source) {
  ends <- columns[c(1, length(columns))]
  if (length(likely_targets(table, ends[1])) == 0) {
    return(invisible())
  }
  words <- columns[vapply(.subset(table$x, columns), is.factor, NA)]
  if (identical(words, ends[1]) && data.table::uniqueN(table$x[[ends[2]]]) > 2) {
    fail_target(source, "Its first column is as likely a class as its last.", ends, names(table$x))
  }
  tell("target", "Took the last column for the target; if it is the first, set `target = 1`.")
}

#' Choose among what is known of the samples, where the order says nothing
#'
#' @inheritParams last_target
#' @noRd
guess_among <- function(table, columns, source) {
  likely <- likely_targets(table, columns)
  # GEO's source name usually repeats a characteristic.
  if (length(likely) == 2) {
    likely <- setdiff(likely, "source_name")
  }
  named <- likely[tolower(likely) %in% c(class_names, loose_class_names)]
  target <- if (length(named) == 1) named else likely
  if (length(target) != 1) {
    shown <- if (length(likely) > 0) likely else columns
    fail_target(source, "It does not say which fact about the samples is their class.", shown)
  }
  tell("target", "Took {quote_names(target)} for the target; `target` names another.")
  target
}

#' The columns that could be a class, those of words first
#'
#' @inheritParams named_target
#' @noRd
likely_targets <- function(table, columns) {
  values <- c(table$about, if (is.data.frame(table$x)) unclass(table$x))
  repeats <- function(column) is_plausible_class(column) && anyDuplicated(column) > 0
  values <- Filter(repeats, values[intersect(columns, names(values))])
  names(values)[order(!vapply(values, is.factor, NA))]
}

#' Can this column be a class at all?
#'
#' @param values A vector.
#' @noRd
is_class_column <- function(values) {
  (is.factor(values) || !is.object(values)) && !looks_continuous(values) && !all(is.na(values))
}

#' Would this column pass for a class, with nothing else to go by?
#'
#' @inheritParams is_class_column
#' @noRd
is_plausible_class <- function(values) {
  classes <- data.table::uniqueN(values, na.rm = TRUE)
  most <- if (is.numeric(values)) 30 else max_classes
  classes >= 2 && classes <= min(most, max(3, length(values) / 2)) && is_class_column(values)
}

#' @inheritParams target_column
#' @param cause A string: a cli template.
#' @param likely A character vector of the columns to suggest.
#' @param all A character vector of all the columns, if positions are to be shown.
#' @param .envir The environment in which the template is filled.
#' @noRd
fail_target <- function(source, cause, likely, all = NULL, .envir = parent.frame()) {
  shown <- encodeString(utils::head(likely, 10), quote = "`")
  if (!is.null(all)) {
    shown <- sprintf("%s (column %d)", shown, match(utils::head(likely, 10), all))
  }
  fail("target", c(
    "Cannot tell the target of {quote_names(file)}.",
    x = cause,
    i = if (length(likely) > 0) "Set `target` to the class column. Likely: {toString(shown)}.",
    i = if (length(likely) == 0) "No column does. Name one in `target`, or give `labels`.",
    i = if (length(likely) == 0) "If the samples are columns, set `features_in = \"rows\"`."
  ), likely = likely, .envir = rlang::env(.envir, file = source$name, shown = shown))
}
