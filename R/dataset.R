#' Pair features with their classes
#'
#' A dataset holds what a study needs of one problem: the features, the class of each row, which
#' rows belong together, and the published test set if there is one.
#'
#' @param x The features: a data frame, a matrix or a sparse matrix. Also a list of `x` and `y`, or
#'   a dataset, whose parts are replaced by the arguments given.
#' @param y A vector of class labels, or a string: the name of the column of `x` that holds them.
#' @inheritParams select_features
#' @param group A vector that tells which rows belong together, such as a patient's visits, or a
#'   string: the name of the column of `x` that holds it.
#' @param test The test set: a dataset, a list of `x` and `y`, or a data frame or matrix that has
#'   the target among its columns. It is given the training set's columns, by name, and its levels.
#'   New levels are appended.
#' @param ... Must be empty.
#' @return A list of class `featsemble_dataset`:
#'   * `x`: a data frame, a matrix or a `dgCMatrix`, with column names.
#'   * `y`: a factor; numbers only if a file declares a numeric target.
#'   * `target`: a string, the name of `y`.
#'   * `group`: a vector, or `NULL`.
#'   * `test`: a dataset, or `NULL`.
#'
#'   `print()` gives an overview, `summary()` a data frame with a row for each feature, and
#'   `as.data.frame()` the features with the target as the last column.
#' @family datasets
#' @examples
#' flowers <- as_dataset(iris, "Species")
#' flowers
#' summary(flowers)
#'
#' odd <- seq(1, 150, by = 2)
#' as_dataset(iris[odd, ], "Species", test = iris[-odd, ])
#' @export
as_dataset <- function(x, ...) {
  UseMethod("as_dataset")
}

#' @rdname as_dataset
#' @export
as_dataset.default <- function(x, y = NULL, group = NULL, test = NULL, ...) {
  check_no_dots(...)
  if (is.null(y)) {
    fail("target", "`y` is missing: give the labels, or the name of their column.")
  }
  if (length(dim(x)) != 2 || is.character(x)) {
    as_features(x)
  }
  x <- drop_copies(drop_target_copy(x, y, substitute(y)), group, "group")
  names <- feature_names(x)
  target <- named_column(y, names, nrow(x), "y")
  group_column <- named_column(group, names, nrow(x), "group")
  column <- function(j) if (is.data.frame(x)) x[[j]] else x[, j]
  if (!is.null(target)) y <- column(match(target, names))
  if (!is.null(group_column)) group <- column(match(group_column, names))
  dataset <- new_dataset(
    x = dataset_features(x, names, kept = !names %in% c(target, group_column)),
    y = as_labels(y, nrow(x), target %||% "y"),
    target = target %||% "class",
    group = check_dataset_group(group, nrow(x)),
    group_column = group_column
  )
  as_dataset(dataset, test = test)
}

#' @rdname as_dataset
#' @export
as_dataset.formula <- function(formula, data, group = NULL, test = NULL, ...) {
  check_no_dots(...)
  parts <- read_formula(formula, data, group = group)
  dataset <- as_dataset(parts$x, as_labels(parts$y, nrow(parts$x), parts$target), group = group)
  dataset$target <- parts$target
  as_dataset(dataset, test = test)
}

#' @rdname as_dataset
#' @export
as_dataset.list <- function(x, group = x[["group"]], test = x[["test"]], ...) {
  check_no_dots(...)
  if (!all(c("x", "y") %in% names(x))) {
    fail("data", "A list must have the features in `x` and the labels in `y`.")
  }
  as_dataset(x[["x"]], x[["y"]], group = group, test = test)
}

#' @rdname as_dataset
#' @export
as_dataset.featsemble_dataset <- function(x, y = NULL, group = NULL, test = NULL, ...) {
  check_no_dots(...)
  if (!is.null(y) || !is.null(group)) {
    parts <- as_dataset(x$x, y %||% factor(x$y), group %||% x$group)
    changed <- c(
      "x", if (!is.null(y)) "y", if (rlang::is_string(y)) "target",
      if (!is.null(group)) c("group", "group_column")
    )
    x[changed] <- parts[changed]
    if (is.null(test) && !is.null(x$test)) {
      test <- redo_test_set(x, y)
    }
  }
  if (!is.null(test)) {
    x$test <- conform_dataset(as_test_set(test, x), x)
  }
  x
}

#' The test set of a dataset whose labels or groups have been replaced
#'
#' @param dataset A dataset with its new parts and its old test set.
#' @param y What the labels were replaced by, or `NULL`.
#' @noRd
redo_test_set <- function(dataset, y) {
  if (!is.null(y) && !rlang::is_string(y)) {
    fail("argument", "New labels `y` need a new `test` too, or the two sets would disagree.")
  }
  test <- dataset$test
  test["test"] <- list(NULL)
  as_dataset(test, y, group = if (isTRUE(dataset$group_column %in% colnames(test$x))) {
    dataset$group_column
  })
}

#' @param x,y,target,group,test The parts that [as_dataset()] describes.
#' @param name A string: the file's or the simulation's name, or `NULL`.
#' @param group_column A string: the column that `group` came from, or `NULL`.
#' @param ... Further parts. A file leaves `file_columns` and `left_out`, the names of all its
#'   columns and of the ignored ones, by which its test file is read.
#' @noRd
new_dataset <- function(x, y, target, group = NULL, test = NULL, name = NULL, group_column = NULL,
                        ...) {
  # `group` and `test` are always there, or `$` would match a longer name.
  parts <- list(
    x = x, y = y, target = target, group = group, test = test, name = name,
    group_column = if (length(group_column) > 0) group_column, ...
  )
  structure(parts, class = "featsemble_dataset")
}

#' @inheritParams check_count
#' @noRd
check_dataset <- function(x, arg = rlang::caller_arg(x)) {
  if (!inherits(x, "featsemble_dataset")) {
    fail("argument", "`{arg}` must be a dataset, as `as_dataset()` makes, not {describe(x)}.")
  }
  x
}

#' The column that an argument names, or `NULL` if it holds the values themselves
#'
#' @param value The argument.
#' @param names A character vector of column names.
#' @param rows The number of rows.
#' @param arg A string: the argument's name.
#' @noRd
named_column <- function(value, names, rows, arg) {
  if (rlang::is_string(value) && (rows != 1 || value %in% names)) {
    names[column_positions(value, names, arg)]
  }
}

#' @param x A data frame, a matrix or a `Matrix`.
#' @param names A character vector of its column names.
#' @param kept A logical vector: which columns are features.
#' @noRd
dataset_features <- function(x, names, kept) {
  if (nrow(x) == 0 || !any(kept)) {
    fail("data", "`x` has {nrow(x)} row{?s} and {sum(kept)} feature{?s}; a dataset needs both.")
  }
  if (is.data.frame(x)) {
    features <- as_features(list2DF(stats::setNames(.subset(x, kept), names[kept]), nrow(x)))
    if (is.character(attr(x, "row.names"))) rownames(features) <- rownames(x)
    return(features)
  }
  x <- as_features(x)
  if (isS4(x)) x <- methods::as(x, "dMatrix")
  if (!identical(colnames(x), names)) colnames(x) <- names
  if (all(kept)) x else x[, kept, drop = FALSE]
}

#' @param group A vector, or `NULL`.
#' @param rows The number of rows.
#' @noRd
check_dataset_group <- function(group, rows) {
  if (!is.null(group) && (!is.atomic(group) || length(group) != rows)) {
    fail("argument", "`group` must have a value for each of {rows} row{?s}, not {describe(group)}.")
  }
  unname(group)
}

#' @param test The `test` argument of [as_dataset()].
#' @param train A dataset.
#' @noRd
as_test_set <- function(test, train) {
  if (length(dim(test)) != 2) {
    if (!is.list(test)) {
      fail("argument", "`test` must be a dataset, a list or a data frame, not {describe(test)}.")
    }
    return(as_dataset(test))
  }
  if (!train$target %in% colnames(test)) {
    fail("target", c(
      "`test` has no column {quote_names(train$target)} with its labels.",
      i = "Give them with it, as `test = as_dataset(x, y)`."
    ))
  }
  group <- if (isTRUE(train$group_column %in% colnames(test))) train$group_column
  as_dataset(test, train$target, group = group)
}
