# Columns that are the target or the groups must not stay among the features.

#' Separate the labels from the features
#'
#' @param x A matrix, a `Matrix`, or any kind of data frame.
#' @param y The labels, or a string that names their column.
#' @param source The expression that the user gave for `y`.
#' @return A list of `x`, `y` and the `target`'s name.
#' @noRd
split_target <- function(x, y, source) {
  if (missing(x)) {
    fail("argument", c(
      "`x` is missing. Give the features, a dataset, or a formula and its data.",
      i = if (isNamespaceLoaded("dials")) "The tuning parameter is `dials::select_features()`."
    ))
  }
  if (missing(y)) {
    fail("target", "`y` is missing. Give the class labels, or use a formula such as `Class ~ .`.")
  }
  if (is_container(x)) {
    fail("data", c(
      "`x` is {describe(x)}, which has its features in rows.",
      i = 'Give it as `as_dataset(x, "label column")`.'
    ))
  }
  if (names_column(y, x)) {
    pulled <- pull_column(x, y, "y")
    return(list(x = pulled$rest, y = pulled$values, target = y))
  }
  list(x = drop_target_copy(x, y, source), y = y, target = "y")
}

#' Separate the groups from the features
#'
#' @inheritParams split_target
#' @param group A vector, a string that names its column, or `NULL`.
#' @return A list of `x`, `group` and the name of its `column`, if it was given by name.
#' @noRd
split_group <- function(x, group) {
  if (names_column(group, x)) {
    pulled <- pull_column(x, group, "group")
    return(list(x = pulled$rest, group = pulled$values, column = group))
  }
  list(x = drop_copies(x, group, "group"), group = group, column = NULL)
}

#' Does an argument name a column, instead of holding a value for each row?
#'
#' @param value The argument.
#' @inheritParams split_target
#' @noRd
names_column <- function(value, x) {
  rlang::is_string(value) && length(dim(x)) == 2 && (nrow(x) != 1 || value %in% feature_names(x))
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
  grouped <- split_group(parts$x, group)
  prepare_problem(grouped$x, parts$y, always, grouped$group, identifiers, parts$target)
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
  names <- feature_names(x)
  position <- match_features(name, names, arg)
  list(
    values = if (is.data.frame(x)) x[[position]] else x[, position],
    rest = with_names(take_columns(x, seq_along(names)[-position]), names[-position])
  )
}

#' Name the columns, without a copy if they have those names already
#'
#' A column without a name is known by its position, so it needs one before others are removed.
#'
#' @inheritParams pull_column
#' @param names A character vector.
#' @noRd
with_names <- function(x, names) {
  if (length(names) > 0 && !identical(colnames(x), names)) {
    colnames(x) <- names
  }
  x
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
  copies <- suspects[cpp_are_identical(x, suspects, values)]
  if (length(copies) == 0) {
    return(x)
  }
  tell("role", "Left {quote_names(names(x)[copies])} out of the features: it is the {role}.")
  take_columns(x, seq_along(x)[-copies])
}
