# Where the table lies in delimited text, and how it is punctuated.

#' Count the cells of each row
#'
#' @param source A source.
#' @param sep A string: the separator.
#' @param skip The number of lines to pass over.
#' @param head_only `TRUE` to stop after the first rows.
#' @return A data frame with a row for each of the file's, as `RowOutline` describes them in C++.
#' @noRd
outline_rows <- function(source, sep, skip, head_only = TRUE) {
  rows <- new_frame(parse_source(source, cpp_outline_rows, sep, skip, head_only))
  take_rows(rows, rows$filled > 0 & rows$line <= (source$last_line %||% Inf))
}

#' Find the table
#'
#' @inheritParams outline_rows
#' @param how The list of reading options.
#' @return A list of `sep`, `dec`, `width`, `rows` (the outline of the table's first rows) and
#'   `first` (the cells of the very first).
#' @noRd
find_layout <- function(source, how) {
  separators <- how$sep %||% c("\t", ";", ",", "|", " ")
  outlines <- lapply(separators, outline_rows, source = source, skip = how$skip)
  best <- choose_separator(outlines, separators)
  rows <- outlines[[best]]
  if (nrow(rows) == 0) {
    fail_file(source, how$skip + 1, "There are no rows from here on.")
  }
  layout <- list(sep = separators[best], width = usual_width(rows))
  start <- first_table_row(rows, layout$width)
  layout$rows <- take_rows(rows, start:nrow(rows))
  layout$first <- parse_source(source, cpp_first_row, layout$sep, rows$line[start] - 1)$cells
  if (identical(layout$first[-seq_len(layout$width)], "")) {
    layout$first <- layout$first[seq_len(layout$width)]
    layout$rows$cells[1] <- layout$width
  }
  short_header <- length(layout$first) == layout$width - 1
  check_rows(take_rows(layout$rows, if (short_header) -1 else TRUE), layout$width, source)
  check_utf8(layout$first, source)
  report_titles(take_rows(rows, seq_len(start - 1)), source)
  layout$dec <- how$dec %||% guess_decimal_mark(layout)
  layout
}

#' The width of the rows that hold most of the cells
#'
#' @param rows An outline.
#' @noRd
usual_width <- function(rows) {
  plain <- !rows$comment & !rows$open_quote
  widths <- if (any(plain)) rows$cells[plain] else rows$cells
  distinct <- unique(widths)
  counts <- tabulate(match(widths, distinct))
  # A title of many words is one long row, which must not outweigh a small table.
  distinct[which.max(counts * distinct * (counts > 1 | all(counts == 1)))]
}

#' Choose the separator that gives most rows the same width
#'
#' Ties go to the earlier one, since cells apart by semicolons often hold commas, and any may hold
#' spaces.
#'
#' @param outlines A list of outlines, one for each separator.
#' @param separators A character vector.
#' @noRd
choose_separator <- function(outlines, separators) {
  fit <- vapply(outlines, function(rows) {
    width <- usual_width(rows)
    if (isTRUE(width > 1)) sum(rows$cells == width) / max(1, sum(!rows$comment)) else 0
  }, 0)
  spaces <- separators == " "
  if (any(spaces) && any(fit[!spaces] >= 0.5) && all(outlines[spaces][[1]]$sure_commas == 0)) {
    fit[spaces] <- 0
  }
  which.max(fit)
}

#' Find the row after the titles and comments
#'
#' @inheritParams usual_width
#' @param width The number of cells in the table's rows.
#' @noRd
first_table_row <- function(rows, width) {
  full <- rows$filled > max(rows$filled[rows$cells == width]) / 2
  fits <- rows$cells == width
  # A header may lack the column of row names, as R writes it, or end in a spare separator.
  near_fit <- abs(rows$cells - width) == 1 & c(fits[-1], FALSE) & !rows$comment & width > 2
  # A comment can be the header, but not if a row of names follows it.
  wordy <- rows$numbers == 0
  remark <- rows$comment & wordy & c(wordy[-1], FALSE) & !all(wordy)
  start <- c(which(full & (fits | near_fit) & !remark), which(fits))[1]
  above <- seq_len(start - 1)
  if (wordy[start]) {
    return(start)
  }
  # With no header to end the titles, whatever may be a row is one.
  rowlike <- (!wordy | rows$filled > 1) & (fits | full)
  c(above[rowlike[above] & !rows$comment[above]], start)[1]
}

#' @param rows The outline of the lines above the table.
#' @inheritParams outline_rows
#' @noRd
report_titles <- function(rows, source) {
  lines <- rows$line[!rows$comment]
  if (length(lines) > 0) {
    tell("title", c(
      "Passed over {length(lines)} line{?s} above the table, the first of them:",
      " " = "{quote_names(line_excerpt(source, lines[1]))}"
    ))
  }
}

#' @inheritParams outline_rows
#' @param line The number of a line.
#' @noRd
line_excerpt <- function(source, line) {
  strtrim(printable(readLines(source$file, line, warn = FALSE)[line]), 60)
}

#' Refuse rows that do not fit the table
#'
#' @inheritParams first_table_row
#' @inheritParams outline_rows
#' @noRd
check_rows <- function(rows, width, source) {
  row <- take_rows(rows, which(rows$cells != width | rows$open_quote)[1])
  if (is.na(row$line)) {
    return(invisible())
  }
  if (row$open_quote) {
    fail_file(source, row$line, "A quote opens here and is never closed.")
  }
  fail_file(source, row$line, c(
    "The row has {row$cells} cell{?s}, but the table has {width} column{?s}.",
    i = "It starts {quote_names(line_excerpt(source, row$line))}."
  ))
}

#' Semicolons between cells go with decimal commas; elsewhere, 1,234 may be a whole number
#'
#' @param layout A list of `sep` and `rows`.
#' @noRd
guess_decimal_mark <- function(layout) {
  commas <- switch(layout$sep,
    "," = 0,
    ";" = layout$rows$commas,
    layout$rows$sure_commas
  )
  if (any(commas > 0)) "," else "."
}

#' Turn tabs into spaces if they only line up numbers, so that some cells have several between them
#'
#' @inheritParams find_layout
#' @noRd
without_aligning_tabs <- function(source, how) {
  rows <- if (is.null(how$sep)) outline_rows(source, "\t", how$skip)
  if (length(unique(rows$cells)) > 1 && all(c(rows$filled, rows$numbers) == rows$numbers[1])) {
    bytes <- readBin(source$file, "raw", file.size(source$file))
    source$file <- tempfile(tmpdir = how$scratch)
    writeBin(replace(bytes, bytes == charToRaw("\t"), charToRaw(" ")), source$file)
  }
  source
}
