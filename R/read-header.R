#' Does the first row hold names, to judge by the numbers in it and in the next?
#'
#' @param layout A list from [find_layout()].
#' @noRd
looks_like_header <- function(layout) {
  numbers <- c(layout$rows$numbers, 0)
  length(layout$first) < layout$width || numbers[1] <= numbers[2] / 2
}

#' Does the first row hold names, to judge by the columns below it?
#'
#' Text above numbers is a name. So is text above repeated categories that is none of them, while
#' text that comes again in its column is a value.
#'
#' @inheritParams looks_like_header
#' @param columns A list of the columns as first read, text as factors.
#' @param included `TRUE` if they include the first row.
#' @param na A character vector: the spellings of a gap.
#' @noRd
judge_header <- function(layout, columns, included, na) {
  first <- layout$first
  if (length(first) < layout$width) {
    return(TRUE)
  }
  text <- which(!first %in% c("", na, number_gaps))
  if (layout$rows$numbers[1] > 0) {
    text <- text[is.na(as_number(first[text], ","))]
  }
  # A few hundred columns settle it as well as fifty thousand.
  text <- union(utils::head(text, 100), utils::tail(text, 100))
  if (!included && any(vapply(columns[text], is.numeric, NA))) {
    return(TRUE)
  }
  evidence <- vapply(text, function(j) cell_evidence(first[j], columns[[j]], included), "")
  names <- sum(evidence %in% c("above numbers", "above categories"))
  values <- sum(evidence == "comes again")
  if (layout$rows$numbers[1] == 0) {
    return(names >= values)
  }
  if (values > 0) {
    return(sum(evidence == "above numbers") > values)
  }
  "above numbers" %in% evidence || has_numbers_as_names(layout, names > 0)
}

#' @param cell A string: a cell of the first row that is not a number.
#' @param column The column that it heads.
#' @inheritParams judge_header
#' @noRd
cell_evidence <- function(cell, column, included) {
  if (is.logical(column)) {
    return(if (toupper(cell) %in% c("TRUE", "FALSE")) "comes again" else "above categories")
  }
  if (!is.factor(column)) {
    return(if (included) "comes again" else "above numbers")
  }
  counts <- tabulate(column, nlevels(column))
  own <- levels(column) == cell
  if (sum(counts[own]) > included) {
    "comes again"
  } else if (any(!own) && !anyNA(as_number(utils::head(levels(column)[!own], 1000), ","))) {
    "above numbers"
  } else if (sum(!own) <= sum(counts[!own]) / 2) {
    "above categories"
  } else {
    "none"
  }
}

#' Are the numbers of the first row names, as positions, years or wavelengths are?
#'
#' @inheritParams looks_like_header
#' @param beside_name `TRUE` if another cell of the row is likely a name.
#' @noRd
has_numbers_as_names <- function(layout, beside_name) {
  first <- layout$first
  if (any(tolower(first) %in% class_names)) {
    return(TRUE)
  }
  numbers <- as_number(first, layout$dec)
  numbers <- numbers[!is.na(numbers)]
  rows <- layout$rows
  fractions <- rows$points + rows$commas
  unlike_rest <- all(fractions[1] == 0, fractions[-1] > rows$numbers[-1] / 2)
  found <- all(
    length(numbers) >= 3, nrow(rows) > 1, all(diff(numbers) > 0) | all(diff(numbers) < 0),
    any(beside_name, unlike_rest, identical(numbers, seq_along(numbers) - 1))
  )
  if (found) {
    tell("header", "Took line {rows$line[1]} for names; `header = FALSE` keeps it as a row.")
  }
  found
}

#' Refuse a header that comes again, as it does in files that were joined end to end
#'
#' @inheritParams judge_header
#' @inheritParams settle_column
#' @noRd
check_single_header <- function(columns, place) {
  names <- place$layout$first
  if (length(names) == length(columns) && all(vapply(columns, is.factor, NA) | names == "")) {
    named <- which(names != "")
    row <- which(Reduce(`&`, Map(`==`, columns[named], names[named])))[1]
    if (!is.na(row)) {
      fail_file(place$source, line_of_row(row, place), "The header comes again among the rows.")
    }
  }
}
