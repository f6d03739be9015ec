#' Pair features with their classes
#'
#' A dataset holds what a study needs of one problem: the features, the class of each row, which
#' rows belong together, and the published test set if there is one.
#'
#' @param x The features: a data frame, a matrix or a sparse matrix. Also a list of `x` and `y`, or
#'   a dataset, whose parts are replaced by the arguments given. For Bioconductor's containers, see
#'   [as_dataset.SummarizedExperiment()].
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
  labelled <- split_target(x, y, substitute(y))
  grouped <- split_group(labelled$x, group)
  features <- dataset_features(grouped$x, attr(x, "row.names"))
  labels <- as_labels(labelled$y, nrow(x), labelled$target)
  # Only to check them: a dataset keeps its groups as they were given.
  as_groups(grouped$group, nrow(x), rows = integer())
  dataset <- new_dataset(
    x = features,
    y = labels,
    target = if (names_column(y, x)) y else "class",
    group = unname(grouped$group),
    group_column = grouped$column
  )
  as_dataset(apart_from(dataset, x), test = test)
}

#' Keep a dataset from changing when a data.table that it came from is sorted or edited in place
#'
#' @param dataset A dataset.
#' @param source The table that it was made of.
#' @noRd
apart_from <- function(dataset, source) {
  if (inherits(source, "data.table")) data.table::copy(dataset) else dataset
}

#' @rdname as_dataset
#' @export
as_dataset.formula <- function(formula, data, group = NULL, test = NULL, ...) {
  check_no_dots(...)
  parts <- read_formula(formula, data, group = group)
  dataset <- as_dataset(parts$x, as_labels(parts$y, nrow(parts$x), parts$target), group = group)
  dataset$target <- parts$target
  as_dataset(apart_from(dataset, data), test = test)
}

#' @rdname as_dataset
#' @export
as_dataset.list <- function(x, group = x[["group"]], test = x[["test"]], ...) {
  check_no_dots(...)
  if (!all(c("x", "y") %in% names(x))) {
    fail("data", "A list must have the features in `x` and the labels in `y`.")
  }
  labels <- x[["y"]]
  dataset <- as_dataset(drop_copies(x[["x"]], labels, "target"), labels, group = group)
  as_dataset(apart_from(dataset, x[["x"]]), test = test)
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

#' @param x A data frame, a matrix or a `Matrix`: the features alone.
#' @param row_names The row names of the data frame that they came from, or `NULL`.
#' @noRd
dataset_features <- function(x, row_names) {
  if (nrow(x) == 0 || ncol(x) == 0) {
    fail("data", "`x` has {nrow(x)} row{?s} and {ncol(x)} feature{?s}; a dataset needs both.")
  }
  x <- as_features(with_names(x, feature_names(x)))
  if (is.data.frame(x)) rownames(x) <- if (is.character(row_names)) row_names
  if (isS4(x)) methods::as(x, "dMatrix") else x
}

#' @param test The `test` argument of [as_dataset()].
#' @param train A dataset.
#' @noRd
as_test_set <- function(test, train) {
  if (length(dim(test)) != 2) {
    if (!is.list(test)) {
      fail("argument", "`test` must be a dataset, a list or a data frame, not {describe(test)}.")
    }
    # In a few rows a feature may equal the labels by chance, so the training set says what stays.
    if (rlang::is_bare_list(test) && all(c("x", "y") %in% names(test))) {
      return(as_dataset(test[["x"]], test[["y"]], group = test[["group"]]))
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
