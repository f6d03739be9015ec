#' Save a workbook's sheet as delimited text
#'
#' A sheet then meets the same rules as any other table, and line numbers are its row numbers.
#'
#' @param source A source that is a workbook.
#' @param how The list of reading options.
#' @return A source.
#' @noRd
sheet_as_text <- function(source, how) {
  rlang::check_installed("readxl", "to read spreadsheets.")
  book <- tempfile(tmpdir = how$scratch)
  file.copy(source$file, book)
  sheets <- or_fail_file(source, readxl::excel_sheets(book))
  tried <- column_positions(how$sheet %||% sheets, sheets, "sheet", "sheet")
  # A cover sheet of notes fills one column.
  for (sheet in tried) {
    cells <- or_fail_file(source, read_sheet(book, sheet))
    if (length(cells) > 1) break
  }
  if (length(cells) == 0) {
    fail_file(source, NULL, "Sheet {quote_names(sheets[sheet])} is empty.")
  }
  if (length(tried) > 1) {
    tell("sheet", "Read sheet {quote_names(sheets[sheet])}, not {quote_names(sheets[-sheet])}.")
  }
  source$file <- tempfile(tmpdir = how$scratch)
  cells <- lapply(unname(as.list(cells)), chartr, old = "\r\n", new = "  ")
  data.table::fwrite(cells, source$file, sep = ",", col.names = FALSE, showProgress = FALSE)
  source
}

#' A sheet's cells as text, from its first row on
#'
#' @param book A string: the path of a workbook.
#' @param sheet The position of a sheet.
#' @noRd
read_sheet <- function(book, sheet) {
  readxl::read_excel(
    book, sheet,
    range = readxl::cell_limits(c(1, NA), c(NA, NA)), col_names = FALSE, col_types = "text",
    progress = FALSE, .name_repair = "minimal"
  )
}

#' Refuse a workbook that unpacks past the limit, or has a stray cell far from its table
#'
#' @inheritParams sheet_as_text
#' @param listing A data frame from [utils::unzip()].
#' @noRd
check_workbook_size <- function(source, listing) {
  check_growth(sum(listing$Length), "Unpacking it", source)
  for (sheet in grep("^xl/worksheets/[^/]+[.]xml$", listing$Name, value = TRUE)) {
    input <- or_fail_file(source, unz(source$file, sheet, "rb"))
    start <- readBin(input, "raw", 4096)
    close(input)
    range <- rawToChar(grepRaw("<dimension ref=\"[A-Z0-9]+:[A-Z]+[0-9]+", start, value = TRUE))
    corner <- sub(".*:", "", range)
    letters <- utf8ToInt(gsub("[0-9]", "", corner)) - utf8ToInt("A") + 1
    columns <- sum(rev(letters) * 26^(seq_along(letters) - 1))
    rows <- as.double(paste0("0", gsub("[A-Z]", "", corner)))
    check_growth(8 * rows * columns, paste0("A sheet reaches to cell ", corner, ", which"), source)
  }
}
