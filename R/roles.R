# Columns that are the target or the groups must not stay among the features.

#' Separate the labels from the features
#'
#' @param x A matrix, a `Matrix`, or any kind of data frame.
#' @param y The labels, or a string that names their column.
#' @param source The expression that the user gave for `y`.
#' @return A list of `x`, `y` and the `target`'s name.
#' @noRd
split_target <- function(x, y, source) {
  if (missing(y)) {
    fail("target", "`y` is missing. Give the class labels, or use a formula such as `Class ~ .`.")
  }
  if (rlang::is_string(y) && NROW(x) > 1) {
    pulled <- pull_column(x, y, "y")
    return(list(x = pulled$rest, y = pulled$values, target = y))
  }
  list(x = drop_target_copy(x, y, source), y = y, target = "y")
}

#' Leave out the column that the labels were taken from, as in `f(iris, iris$Species)`
#'
#' @inheritParams split_target
#' @noRd
drop_target_copy <- function(x, y, source) {
  if (!rlang::is_call(source, c("$", "[[", "["))) {
    return(x)
  }
  # The last index is a name as typed, or else could stand for any column.
  index <- source[[length(source)]]
  is_typed <- rlang::is_call(source, "$") || is.character(index)
  drop_copies(
    x,
    y,
    "target",
    if (is_typed) which(names(x) == as.character(index)) else seq_along(x)
  )
}

#' Separate the groups from the features, and make the problem
#'
#' @param parts A list of `x`, `y` and the `target`'s name.
#' @inheritParams select_features
#' @noRd
problem_from <- function(parts, always, group, identifiers) {
  if (rlang::is_string(group) && NROW(parts$x) > 1) {
    pulled <- pull_column(parts$x, group, "group")
    x <- pulled$rest
    group <- pulled$values
  } else {
    x <- drop_copies(parts$x, group, "group")
  }
  prepare_problem(x, parts$y, always, group, identifiers, parts$target)
}

#' A dataset's labels as a factor, if they are classes
#'
#' @param dataset A dataset.
#' @noRd
dataset_labels <- function(dataset) {
  as_labels(dataset$y, length(dataset$y), dataset$target)
}

#' Take a column that has another role out of the features
#'
#' @param x A matrix, a `Matrix`, or any kind of data frame.
#' @param name A string: the column.
#' @param arg A string: the argument that names it.
#' @return A list of the column's `values` and the `rest` of `x`.
#' @noRd
pull_column <- function(x, name, arg) {
  position <- match_features(name, colnames(x), arg)
  list(
    values = if (is.data.frame(x)) x[[position]] else x[, position],
    rest = take_columns(x, seq_len(ncol(x))[-position])
  )
}

#' Leave out columns that repeat the target or the groups
#'
#' @param x A matrix, a `Matrix`, or any kind of data frame.
#' @param values A vector, or `NULL`.
#' @param role A string: what `values` are.
#' @param suspects An integer vector: the columns to compare with them.
#' @noRd
drop_copies <- function(x, values, role, suspects = seq_along(x)) {
  if (is.null(values) || !is.data.frame(x)) {
    return(x)
  }
  copies <- suspects[vapply(.subset(x, suspects), identical, NA, values)]
  if (length(copies) == 0) {
    return(x)
  }
  tell("role", "Left {quote_names(names(x)[copies])} out of the features: it is the {role}.")
  take_columns(x, seq_along(x)[-copies])
}
