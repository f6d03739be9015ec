#' Bring features into one of the three forms that the core reads
#'
#' @param x A matrix, a `Matrix`, or any kind of data frame.
#' @param arg A string: the argument's name.
#' @return A numeric or logical matrix, a compressed sparse column matrix, or a plain data frame of
#'   numeric, logical and factor columns. Large parts of `x` are not copied. Its column names come
#'   from [feature_names()].
#' @noRd
as_features <- function(x, arg = "x") {
  if (isS4(x) && methods::is(x, "Matrix")) {
    return(if (methods::is(x, "sparseMatrix")) as_sparse_features(x) else Matrix::as.matrix(x))
  }
  if (is.matrix(x) && typeof(x) %in% c("double", "integer", "logical")) {
    return(x)
  }
  if (is.matrix(x) && is.character(x)) {
    fail("data", c(
      "`{arg}` is a character matrix, in which numbers cannot be told from categories.",
      i = "Pass a data frame; `as.matrix()` turns every column into text if one of them is."
    ))
  }
  if (!is.data.frame(x)) {
    fail("data", "`{arg}` must be a data frame, a matrix or a sparse matrix, not {describe(x)}.")
  }
  as_feature_frame(x)
}

#' @param x A `sparseMatrix`.
#' @noRd
as_sparse_features <- function(x) {
  # Even a conversion that changes nothing is slow.
  if (class(x)[1] != "dgCMatrix") {
    x <- methods::as(methods::as(x, "CsparseMatrix"), "generalMatrix")
    x <- if (methods::is(x, "nMatrix")) methods::as(x, "lMatrix") else x
  }
  valid <- methods::validObject(x, test = TRUE)
  if (!isTRUE(valid)) {
    fail("data", "The sparse matrix is damaged: {valid[1]}")
  }
  x
}

#' @param x A data frame, tibble or data.table.
#' @noRd
as_feature_frame <- function(x) {
  rows <- nrow(x)
  forms <- cpp_column_forms(x, rows)
  is_plain <- identical(class(x), "data.frame") && length(attributes(x)) == 3
  if (all(forms == 0L)) {
    return(if (is_plain) x else take_columns(x, seq_along(x)))
  }
  columns <- unclass(x)
  attributes(columns) <- list(names = names(x))
  columns[forms == 1L] <- cpp_sorted_factors(columns[forms == 1L])
  for (j in which(forms == 2L)) {
    columns[[j]] <- as_feature_column(columns[[j]], names(x)[j], rows)
  }
  new_frame(columns, rows)
}

#' @param column One column of a data frame.
#' @param name A string: its name.
#' @param rows The number of rows of the data frame.
#' @noRd
as_feature_column <- function(column, name, rows) {
  column <- in_seconds(column)
  if (is.list(column) || length(column) != rows) {
    fail("data", c(
      "Column {quote_names(name)} is a {if (is.list(column)) 'list' else 'matrix'} column.",
      i = "A feature has one number or category in each row: unpack the column or leave it out."
    ))
  }
  switch(typeof(column),
    character = as_sorted_factor(column),
    logical = as.vector(column),
    integer = if (is.factor(column)) column else as.integer(column),
    double = as.double(column),
    fail("data", "Column {quote_names(name)} is of type {typeof(column)}, which cannot be ranked.")
  )
}

#' Give dates, times and durations one unit, since new rows may bring another class or unit
#'
#' @inheritParams as_feature_column
#' @noRd
in_seconds <- function(column) {
  if (inherits(column, "Date")) {
    86400 * as.double(column)
  } else if (inherits(column, "difftime")) {
    as.double(column, units = "secs")
  } else if (inherits(column, "POSIXlt")) {
    as.POSIXct(column)
  } else {
    column
  }
}

#' The names by which features are known
#'
#' A column without a name is called `V` and its position.
#'
#' @param x A matrix, a `Matrix` or a data frame.
#' @noRd
feature_names <- function(x) {
  names <- name_blanks(colnames(x) %||% character(ncol(x)))
  if (anyDuplicated(names)) {
    fail("data", c(
      "Column names must be unique, but {quote_names(unique(names[duplicated(names)]))} repeats.",
      i = "`make.unique()` tells repeated names apart."
    ))
  }
  as.vector(names)
}

#' Find the nominal columns that name rows instead of describing them
#'
#' @param x Features from [as_features()].
#' @param rows An integer vector of the rows to judge by.
#' @return The positions of the factors with a different level on over 90% of those rows.
#' @noRd
identifier_columns <- function(x, rows = seq_len(nrow(x))) {
  suspects <- identifier_suspects(x, length(rows))
  distinct <- vapply(suspects, function(j) sum(tabulate(.subset2(x, j)[rows]) > 0), 0)
  suspects[is_identifier(distinct, length(rows))]
}

#' The columns with enough levels to be identifiers
#'
#' @inheritParams identifier_columns
#' @param rows A number of rows.
#' @noRd
identifier_suspects <- function(x, rows) {
  if (!is.data.frame(x)) {
    return(integer())
  }
  which(is_identifier(cpp_count_levels(x), rows))
}

#' @param levels,rows Numbers of different levels, and of rows.
#' @noRd
is_identifier <- function(levels, rows) {
  # Two levels are a binary feature, however few the rows.
  levels > max(0.9 * rows, 2)
}

#' Order text by its bytes, which no locale changes
#'
#' @param x A vector without missing values.
#' @noRd
byte_order <- function(x) {
  if (is.character(x)) cpp_byte_order(x) else order(x, method = "radix")
}

#' The different values among some positions, ascending, in less time than a sort takes
#'
#' @param positions An integer vector.
#' @noRd
ascending <- function(positions) {
  which(tabulate(positions) > 0)
}

#' @param x A vector without a class.
#' @noRd
as_sorted_factor <- function(x) {
  if (is.character(x)) {
    return(cpp_sorted_factors(list(x))[[1]])
  }
  values <- unique(as.vector(x))
  values <- values[!is.na(values)]
  values <- values[byte_order(values)]
  structure(match(x, values), levels = level_text(values), class = "factor")
}

#' Take columns by position; any data frame becomes a plain one
#'
#' @param x A matrix, a `Matrix`, or any kind of data frame.
#' @param positions An integer vector.
#' @noRd
take_columns <- function(x, positions) {
  if (!is.data.frame(x)) {
    return(x[, positions, drop = FALSE])
  }
  cpp_take_columns(x, positions, names(x)[positions], nrow(x))
}

#' Take rows, without row names
#'
#' @param x Features from [as_features()].
#' @param rows An integer or logical index.
#' @noRd
take_rows <- function(x, rows) {
  if (!is.data.frame(x)) {
    return(x[rows, , drop = FALSE])
  }
  new_frame(lapply(x, `[`, rows), length(seq_len(nrow(x))[rows]))
}

#' Find trained features in new data
#'
#' @param newdata The value of an argument.
#' @param wanted A character vector: the features needed.
#' @param trained The number of features in training.
#' @return Their positions.
#' @noRd
find_in_newdata <- function(newdata, wanted, trained = length(wanted)) {
  if (missing(newdata) || length(dim(newdata)) != 2) {
    fail("argument", "`newdata` must be a data frame or matrix; the training data are not kept.")
  }
  if (is.null(colnames(newdata)) && !all(grepl("^V[0-9]+$", wanted))) {
    fail("data", c(
      "`newdata` has no column names, but the training data had, and columns are matched by name.",
      i = "It needs {quote_names(wanted)}."
    ))
  }
  if (is.null(colnames(newdata)) && ncol(newdata) != trained) {
    fail("data", c(
      "`newdata` has no column names, so it must have the {trained} columns of the training data.",
      x = "It has {ncol(newdata)}."
    ))
  }
  positions <- match(wanted, feature_names(newdata))
  if (anyNA(positions)) {
    fail("data", "`newdata` lacks {quote_names(wanted[is.na(positions)])}.")
  }
  positions
}

#' Find columns by name or position
#'
#' @param columns A character or numeric vector.
#' @param names A character vector: the names of all of them.
#' @param arg,noun Strings: the argument's name, and what it picks.
#' @noRd
column_positions <- function(columns, names, arg, noun = "column") {
  if (is.numeric(columns)) {
    if (any(columns > length(names))) {
      fail("argument", "`{arg}` asks for {noun} {max(columns)}, but there are {length(names)}.")
    }
    return(as.integer(columns))
  }
  positions <- match(columns, names)
  unknown <- columns[is.na(positions)]
  if (length(unknown) > 0) {
    near <- names[tolower(names) %in% tolower(trimws(unknown))]
    fail("argument", c(
      "`{arg}` names {quote_names(unknown)}, but there is no such {noun}.",
      i = if (length(near) > 0) "Did you mean {quote_names(near)}?",
      i = if (length(near) == 0) "There are {quote_names(names, 10)}."
    ))
  }
  positions
}
