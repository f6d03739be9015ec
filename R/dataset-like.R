#' Give a test set the columns and levels of its training set
#'
#' @param test,train Datasets.
#' @noRd
conform_dataset <- function(test, train) {
  test$x <- conform_features(test$x, train$x)
  test$y <- conform_column(test$y, train$y, train$target)
  test$target <- train$target
  test
}

#' @param x,like Features: the test set's and the training set's.
#' @noRd
conform_features <- function(x, like) {
  wanted <- colnames(like)
  if (isS4(x) && all(grepl("^V[0-9]+$", c(wanted, colnames(x))))) {
    x <- add_zero_columns(x, setdiff(wanted, colnames(x)))
  }
  absent <- setdiff(wanted, colnames(x))
  if (length(absent) > 0) {
    fail("data", "The test set lacks the training set's {quote_names(absent)}.")
  }
  extra <- setdiff(colnames(x), wanted)
  if (length(extra) > 0) {
    tell("extra", "Left out {quote_names(extra)}, which the training set does not have.")
  }
  if (!identical(colnames(x), wanted)) {
    x <- x[, match(wanted, colnames(x)), drop = FALSE]
  }
  if (is.data.frame(x) || is.data.frame(like)) conform_frame(x, like) else x
}

#' A sparse file cannot show a feature that is zero in all its rows
#'
#' @param x A `dgCMatrix`.
#' @param names A character vector: the names of the columns to add.
#' @noRd
add_zero_columns <- function(x, names) {
  starts <- c(x@p, rep(length(x@x), length(names)))
  cells <- list(p = starts, i = x@i, x = x@x, Dim = x@Dim + c(0L, length(names)))
  sparse_matrix(cells, c(colnames(x), names))
}

#' @inheritParams conform_features
#' @noRd
conform_frame <- function(x, like) {
  if (!is.data.frame(x)) {
    x <- as.data.frame(as.matrix(x))
  }
  others <- which(!cpp_are_coded_alike(x, if (is.data.frame(like)) like))
  if (length(others) == 0) {
    return(x)
  }
  columns <- unclass(x)
  models <- if (is.data.frame(like)) unclass(like) else rep(list(numeric()), ncol(like))
  alike <- function(column, model) {
    is.numeric(column) && is.numeric(model) ||
      is.object(column) && identical(attributes(column), attributes(model))
  }
  for (j in others[!as.logical(Map(alike, columns[others], models[others]))]) {
    columns[[j]] <- conform_column(columns[[j]], models[[j]], names(columns)[j])
  }
  structure(columns, class = "data.frame")
}

#' @param column,like Vectors: a column of the test set, and of the training set.
#' @param name A string: its name.
#' @noRd
conform_column <- function(column, like, name) {
  if (is.factor(like)) {
    conform_levels(column, levels(like), name, is.ordered(like))
  } else if (is.character(like)) {
    level_text(column)
  } else if (all(is.na(column))) {
    like[rep(NA_integer_, length(column))]
  } else if (!is.factor(column) && !is.character(column) || is_untyped(like)) {
    column
  } else {
    text <- as.character(column)
    values <- if (is.logical(like)) as.logical(text) else as_number(text)
    wrong <- unique(text[is.na(values) & !is.na(text)])
    if (length(wrong) > 0) {
      fail("data", c(
        "{quote_names(name)} is not nominal in the training set, but the test set has",
        " " = "{quote_names(wrong)}."
      ))
    }
    values
  }
}

#' Is this a column of nothing but gaps, which R reads as logical whatever it should hold?
#'
#' @param column A vector.
#' @noRd
is_untyped <- function(column) {
  is.logical(column) && length(column) > 0 && all(is.na(column))
}

#' Recode a column with known levels, and append any that are new
#'
#' A level is also known if it differs by a final period (`>50K.`), as a number only in its spelling
#' (`+1`), or as a truth value only in its case.
#'
#' @inheritParams conform_column
#' @param levels A character vector of the known levels.
#' @param ordered `TRUE` for an ordered factor.
#' @noRd
conform_levels <- function(column, levels, name, ordered = FALSE) {
  if (!is.factor(column)) {
    values <- sort(unique(column), method = "radix")
    column <- structure(match(column, values), levels = level_text(values), class = "factor")
  }
  text <- levels(column)
  codes <- match(text, levels)
  if (anyNA(codes)) {
    plain <- sub("(.)[.]$", "\\1", text)
    codes <- data.table::fcoalesce(
      codes, match(plain, sub("(.)[.]$", "\\1", levels)),
      match(as_number(text), as_number(levels), incomparables = NA),
      match(as.logical(text), as.logical(levels), incomparables = NA)
    )
    if (all(plain != text) && !any(endsWith(levels, "."))) text <- plain
    new <- which(is.na(codes) & tabulate(column, length(text)) > 0)
    if (length(new) > 0) {
      tell("levels", "{quote_names(name)} has new levels, now last: {quote_names(text[new])}.")
    }
    codes[new] <- length(levels) + seq_along(new)
    levels <- c(levels, text[new])
  }
  structure(codes[column], levels = levels, class = c(if (ordered) "ordered", "factor"))
}

#' Values as text, with 100000 written out
#'
#' @param values A vector.
#' @noRd
level_text <- function(values) {
  if (!is.numeric(values)) {
    return(as.character(values))
  }
  replace(sprintf("%.15g", as.double(values)), is.na(values), NA)
}
