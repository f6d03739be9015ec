#' Give a table's columns their roles: target, group, left out or feature
#'
#' @param table A table from [new_table()].
#' @param source A source.
#' @param how The list of reading options.
#' @return A dataset.
#' @noRd
table_as_dataset <- function(table, source, how) {
  like <- how$like
  table <- name_like(table, like)
  columns <- colnames(table$x)
  known <- c(columns, names(table$about))
  pick <- function(arg) if (length(how[[arg]]) > 0) known[column_positions(how[[arg]], known, arg)]
  group <- pick("group") %||% intersect(like$group_column, known)
  left_out <- c(pick("ignore"), like$left_out, table$spare)
  target <- target_column(table, how, c(left_out, group, table$unused), source)
  if (isTRUE(target %in% c(group, pick("ignore")))) {
    fail("argument", "{quote_names(target)} is the target, and cannot be in `ignore` or `group`.")
  }
  left_out <- c(left_out, report_unused(table, c(target, group, left_out)))

  kept <- !columns %in% c(left_out, setdiff(c(target, group), names(table$about)))
  if (!any(kept) && is.null(like)) {
    fail_file(source, NULL, c(
      "It has no feature beside the target.",
      i = if (length(columns) == 1) "If its cells were not told apart, give the separator as `sep`."
    ))
  }
  dataset <- new_dataset(
    x = table_features(table, kept, source),
    y = target_values(table, target),
    target = target %||% like$target,
    group = if (length(group) > 0) table_column(table, group),
    name = source$stem,
    file_columns = if (is.data.frame(table$x)) columns,
    left_out = left_out, group_column = group
  )
  if (!table$typed) {
    check_spelling(dataset, pick("nominal"), source)
  }
  if (is.null(like)) dataset else conform_dataset(dataset, like)
}

#' A test file without a header has the training file's columns, perhaps less its target
#'
#' @inheritParams table_as_dataset
#' @param like A dataset, or `NULL`.
#' @noRd
name_like <- function(table, like) {
  if (is.null(like) || table$named) {
    return(table)
  }
  names <- like$file_columns %||% c(colnames(like$x), like$target)
  filled <- which(!names(table$x) %in% table$spare)
  for (names in list(names, setdiff(names, like$target))) {
    if (length(names) %in% c(ncol(table$x), length(filled))) {
      table$x <- new_frame(stats::setNames(.subset(table$x, seq_along(names)), names))
      table["spare"] <- list(NULL)
      return(table)
    }
  }
  fail("data", "The file has {length(filled)} column{?s}, but `like` has {length(names) + 1}.")
}

#' @inheritParams table_as_dataset
#' @param taken A character vector: the columns that have a role already.
#' @return The columns that the file itself keeps from being features.
#' @noRd
report_unused <- function(table, taken) {
  unused <- setdiff(c(table$unused, intersect(table$target, colnames(table$x))), taken)
  if (length(unused) > 0) {
    tell("unused", "Left out {quote_names(unused)}, which the file does not declare as input.")
  }
  unused
}

#' @inheritParams table_as_dataset
#' @param target A string, or `NULL` for a test file without labels.
#' @noRd
target_values <- function(table, target) {
  if (is.null(target)) {
    tell("unlabelled", "The file has no target column, so every label is `NA`.")
    return(factor(rep(NA, nrow(table$x))))
  }
  y <- table_column(table, target)
  if (table$typed && is.numeric(y) && !target %in% table$label_columns) {
    return(y)
  }
  as_labels(y, nrow(table$x), target)
}
