# Text columns that hold numbers: fread() leaves a column as text for one odd cell, and a column of
# measurements that is taken for categories spoils every result without a sign.

# Among numbers, these can only mean a gap. Among words they may be categories.
number_gaps <- c(
  "N/A", "n/a", "#N/A", "NA", "na", "N.A.", "n.a.", "NaN", "nan", "NULL", "null", "None", ".", "-",
  "--", "\u2013", "\u2014"
)

#' Read text as numbers
#'
#' @param text A character vector.
#' @param dec A string: a decimal mark to accept besides the point.
#' @return A numeric vector, `NA` where the text is not a decimal number.
#' @noRd
as_number <- function(text, dec = ".") {
  text <- sub("\u2212", "-", sub(dec, ".", text, fixed = TRUE), fixed = TRUE)
  valid <- grepl("^[-+]?((\\d+[.]?\\d*|[.]\\d+)([eE][-+]?\\d+)?|[Ii]nf)$", text, perl = TRUE)
  replace(rep(NA_real_, length(text)), valid, as.double(text[valid]))
}

#' Decide whether a column of text with some numbers is numeric or nominal
#'
#' @param column A factor.
#' @param place A list of the `source`, `layout`, `header` and the column's `name`, for messages.
#' @param how The list of reading options.
#' @noRd
settle_column <- function(column, place, how) {
  text <- levels(column)
  gap <- text %in% c(number_gaps, how$na)
  dec <- how$dec %||% column_decimal_mark(text[!gap], place$layout$dec)
  numbers <- as_number(text, dec)
  if (dec == ",") {
    numbers[grepl(".", text, fixed = TRUE)] <- NA
  }
  odd <- is.na(numbers) & !gap
  if (!any(odd)) {
    return(numeric_column(column, numbers, place$name))
  }
  check_number_format(column, odd, place)
  check_stray_text(column, odd, numbers, place)
  column
}

#' The mark that a column's cells show, or else the table's
#'
#' @param text A character vector: a column's distinct cells.
#' @param dec A string: the mark that the table's first rows suggest.
#' @noRd
column_decimal_mark <- function(text, dec) {
  shows <- function(mark) {
    marked <- grepl(paste0("^\\D?\\d*", mark, "\\d+([eE][-+]?\\d+)?$"), text, perl = TRUE)
    sum(!grepl(paste0("^\\D?[1-9]\\d{0,2}", mark, "\\d{3}$"), text[marked], perl = TRUE))
  }
  c(".", dec, ",")[2 + sign(shows(",") - shows("[.]"))]
}

#' Replace a column's levels by their values, unless rounding would merge long codes
#'
#' @inheritParams settle_column
#' @param numbers A numeric vector: the levels' values.
#' @param name A string: the column's name.
#' @noRd
numeric_column <- function(column, numbers, name) {
  text <- levels(column)
  if (anyDuplicated(numbers[grepl("^[1-9]\\d{15,}$", text, perl = TRUE)])) {
    tell("mixed", "Read {quote_names(name)} as categories: its numbers are too long to tell apart.")
    return(column)
  }
  # Integers, as in a column with nothing odd in it.
  whole <- all(grepl("^[-+]?\\d{1,9}$", text[!is.na(numbers)], perl = TRUE))
  if (whole) as.integer(numbers)[column] else numbers[column]
}

#' Refuse a column of numbers written with thousands marks, currencies or percent signs
#'
#' @inheritParams settle_column
#' @param odd A logical vector: which levels are neither numbers nor gaps.
#' @noRd
check_number_format <- function(column, odd, place) {
  text <- levels(column)[odd]
  sign <- "[-+($\u20ac\u00a3\u00a5 ]*"
  digits <- "(\\d{1,3}([.,' \u00a0\u202f]\\d{3})+|\\d*)([.,]\\d+)?"
  unit <- "[-%$\u20ac\u00a3\u00a5) \u00a0]*"
  if (all(grepl(paste0("^", sign, digits, unit, "$"), text, perl = TRUE) & grepl("\\d", text))) {
    fail_cell(column, odd, place, c(
      i = "Save it as plain numbers, with no thousands mark, currency or percent sign.",
      i = "If it is one already, give its decimal mark as `dec`.",
      i = "If the column holds categories, name it in `nominal`."
    ))
  }
}

#' Refuse measurements with a few words among them, and report other mixtures
#'
#' Counts such as 2, 3, 4 and `5more` are categories, and so are codes of which many have letters.
#'
#' @inheritParams check_number_format
#' @param numbers A numeric vector: the levels' values.
#' @noRd
check_stray_text <- function(column, odd, numbers, place) {
  counts <- tabulate(column, nlevels(column))
  known <- numbers[!is.na(numbers)]
  share <- sum(counts[!is.na(numbers)]) / sum(counts[odd | !is.na(numbers)])
  measured <- length(known) > 10 || any(known != round(known))
  rare <- share > 0.95 || share >= 0.8 && sum(counts[odd]) == 1
  if (rare || measured && (sum(odd) <= min(5, length(known)) || share > 0.9)) {
    fail_cell(column, odd, place, c(
      i = "If that stands for a missing value, add it to `na`.",
      i = "If the column holds categories, name it in `nominal`; `ignore` leaves it out."
    ))
  }
  if (share >= 0.5) {
    tell("mixed", c(
      "Read column {quote_names(place$name)} as categories: among its numbers it holds",
      " " = "{quote_names(levels(column)[odd], 3)}."
    ))
  }
}

#' Name the first cell of a column that is not a number
#'
#' @inheritParams check_number_format
#' @param remedies A character vector of cli templates.
#' @noRd
fail_cell <- function(column, odd, place, remedies) {
  row <- which(odd[column])[1]
  value <- as.character(column[row])
  fail_file(place$source, line_of_row(row, place), value = value, c(
    "Column {quote_names(place$name)} holds numbers, but {quote_names(value)} is not a plain one.",
    remedies
  ))
}

#' @param row The position of a row below the header.
#' @inheritParams settle_column
#' @noRd
line_of_row <- function(row, place) {
  skip <- place$layout$rows$line[1 + place$header] - 1
  outline_rows(place$source, place$layout$sep, skip, head_only = FALSE)$line[row]
}
