#' Check the data once, and lay them out for the core
#'
#' @inheritParams select_features
#' @param target A string: what to call `y` in messages.
#' @param labelled A logical flag. If `FALSE`, `y` is ignored and all rows are of one class.
#' @return A list. `x`, `y` and `names` are the data. `order` holds the positions in `x` of the
#'   core's columns, which are in the byte order of their names. `weights`, `groups`, `columns` and
#'   `always` are the sample, the last two as positions in `order`. `identifiers` names the columns
#'   set aside.
#' @noRd
prepare_problem <- function(x, y, always = NULL, group = NULL, identifiers = "drop", target = "y",
                            labelled = TRUE) {
  check_choice(identifiers, c("drop", "keep"))
  lay_out_problem(as_features(x), y, always, group, identifiers, target, labelled)
}

#' Lay out features that need no labels
#'
#' @param x Features from [as_features()].
#' @noRd
unlabelled_problem <- function(x) {
  lay_out_problem(x, NULL, NULL, NULL, "keep", "y", labelled = FALSE)
}

#' @inheritParams unlabelled_problem
#' @inheritParams prepare_problem
#' @noRd
lay_out_problem <- function(x, y, always, group, identifiers, target, labelled) {
  if (nrow(x) == 0) {
    fail("data", "The data have no rows.")
  }
  if (ncol(x) == 0) {
    fail("data", "The data have no features.")
  }
  names <- as.vector(colnames(x))
  # Ordering the names also shows if they are fit to use, as they mostly are.
  order <- if (!is.null(names)) cpp_name_order(names)
  if (is.null(order)) {
    names <- feature_names(x)
    order <- byte_order(names)
  }
  y <- if (labelled) as_labels(y, nrow(x), target) else gl(1, nrow(x))
  rows <- if (labelled) labelled_rows(y, target) else seq_along(y)
  always <- match_features(always, names, "always")
  aside <- if (identifiers == "drop") setdiff(identifier_columns(x, rows), always)
  report_identifiers(names[aside], length(names))

  column_of <- integer(length(order))
  column_of[order] <- seq_along(order)
  list(
    x = x,
    y = y,
    names = names,
    order = order,
    weights = if (length(rows) == nrow(x)) rep.int(1L, nrow(x)) else tabulate(rows, nrow(x)),
    groups = as_groups(group, nrow(x), rows),
    columns = if (length(aside) > 0) seq_along(order)[-column_of[aside]] else seq_along(order),
    always = sort.int(column_of[always]),
    identifiers = names[order[sort.int(column_of[aside])]]
  )
}

#' The labels of the rows that have a weight
#'
#' @param problem A list from [prepare_problem()].
#' @noRd
labels_in_use <- function(problem) {
  if (min(problem$weights, 1) > 0) problem$y else problem$y[problem$weights > 0]
}

#' @param identifiers A character vector: the columns set aside.
#' @param columns The number of columns.
#' @noRd
report_identifiers <- function(identifiers, columns) {
  if (length(identifiers) == 0) {
    return(invisible())
  }
  reason <- c(
    i = "A nominal column with its own level on over 90% of the rows names them.",
    i = 'Use `identifiers = "keep"` to rank it all the same, or `as.numeric()` if it holds numbers.'
  )
  if (length(identifiers) == columns) {
    fail("data", c("Every column is an identifier: {quote_names(identifiers)}.", reason))
  }
  tell("identifiers", c("Set aside as identifiers: {quote_names(identifiers)}.", reason))
}

#' Find features by name
#'
#' @param wanted A character vector, or `NULL`.
#' @param names A character vector: the columns of the data.
#' @param arg A string: the argument that names them.
#' @return Their positions, without repeats.
#' @noRd
match_features <- function(wanted, names, arg) {
  if (length(wanted) == 0) {
    return(integer())
  }
  if (!is.character(wanted)) {
    fail("argument", "`{arg}` must be names of columns, not {describe(wanted)}.")
  }
  unique(column_positions(wanted, names, arg))
}

#' Number the subjects
#'
#' @param group A vector, or `NULL`.
#' @param n The number of rows.
#' @param rows An integer vector of the rows in use.
#' @return A subject for each row, or nothing.
#' @noRd
as_groups <- function(group, n, rows) {
  if (is.null(group)) {
    return(integer())
  }
  if (!is.atomic(group) || length(group) != n) {
    fail("argument", c(
      "`group` must be a column's name, or one value for each of the {n} rows.",
      x = "It is {describe(group)}."
    ))
  }
  if (anyNA(group[rows])) {
    fail("argument", "`group` is missing in row {rows[is.na(group[rows])][1]}.")
  }
  match(group, unique(group))
}
