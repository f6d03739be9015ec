max_classes <- 10000L

#' Turn class labels into a factor
#'
#' @param y A factor, or a character, logical or whole-number vector.
#' @param rows The number of rows that it must label.
#' @param arg A string: what to call `y` in an error.
#' @return A factor, `NA` where a row has no label.
#' @noRd
as_labels <- function(y, rows, arg = "y") {
  if (is.data.frame(y) && ncol(y) == 1) {
    y <- y[[1]]
  }
  if (!typeof(y) %in% c("logical", "integer", "double", "character") || NCOL(y) != 1) {
    fail("target", "`{arg}` must be a vector of class labels, not {describe(y)}.")
  }
  if (length(y) != rows) {
    fail("target", "`{arg}` has length {length(y)}, but the features have {rows} row{?s}.")
  }
  if (is.factor(y)) {
    return(y)
  }
  if (looks_continuous(y)) {
    fail("target", c(
      "`{arg}` looks continuous, but the target must be a class.",
      i = "Use `factor()` if each value is a class, or `cut()` to make classes."
    ))
  }
  as_sorted_factor(as.vector(y))
}

#' Are these measurements rather than class codes?
#'
#' Whole numbers count as measurements when there are over 20 different ones, with fewer than four
#' rows to each.
#'
#' @param y A vector.
#' @noRd
looks_continuous <- function(y) {
  if (!typeof(y) %in% c("integer", "double") || is.factor(y)) {
    return(FALSE)
  }
  known <- as.double(y[!is.na(y)])
  values <- unique(known)
  any(!is.finite(values) | values != round(values)) || length(values) > max(20, length(known) / 4)
}

#' Find the rows that a method can learn from
#'
#' @param y A factor from [as_labels()].
#' @inheritParams as_labels
#' @return The positions of the labelled rows.
#' @noRd
labelled_rows <- function(y, arg = "y") {
  counts <- tabulate(y, nlevels(y)) * !is.na(levels(y))
  classes <- levels(y)[counts > 0]
  rows <- if (sum(counts) == length(y)) seq_along(y) else which((counts > 0)[y])
  if (length(classes) == 0) {
    fail("target", "No row has a label: `{arg}` is missing everywhere.")
  }
  if (length(classes) == 1) {
    fail("target", "`{arg}` has only one class, {quote_names(classes)}; at least two are needed.")
  }
  if (length(classes) > max_classes) {
    fail("target", "`{arg}` has {length(classes)} classes; the limit is {max_classes}.")
  }
  if (length(rows) < length(y)) {
    tell("unlabelled", "Dropped {length(y) - length(rows)} row{?s} without a label.")
  }
  rows
}
