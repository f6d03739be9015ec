#' Read a table with a row for each feature and a column for each sample
#'
#' @param source A source.
#' @param how The list of reading options.
#' @return A table from [new_table()], whose `x` is a numeric matrix.
#' @noRd
read_transposed <- function(source, how) {
  layout <- find_layout(source, how)
  facts <- sample_facts(source, layout, how)
  layout$rows <- take_rows(layout$rows, !seq_len(nrow(layout$rows)) %in% (1 + seq_along(facts)))
  # The roles of columns are about the result, in which the file's columns are rows.
  plain <- how[setdiff(names(how), c("like", "ignore", "group"))]
  plain$verbatim <- 1L
  table <- read_delimited(source, plain, layout)
  columns <- unclass(table$x)
  first <- columns[[1]]
  if (names_features(first, table$named, layout$dec)) {
    features <- as.character(first)
    table$spare <- c(names(columns)[1], table$spare)
  } else {
    features <- character(length(first))
    columns[[1]] <- as_number(levels(first), layout$dec)[first]
  }
  samples <- sample_columns(columns, table$spare, source)
  x <- do.call(rbind, unname(columns[samples]))
  storage.mode(x) <- "double"
  dimnames(x) <- list(if (table$named) names(columns)[samples], unique_names(features, source))
  about <- cpp_text_as_factors(lapply(facts, `[`, unname(samples)), how$na)$factors
  new_table(x, stats::setNames(about, names(facts)), row_names = rownames(x))
}

#' Read the rows of words between the header and the numbers, such as a row of classes
#'
#' @inheritParams read_delimited
#' @return A named list of character vectors, with a cell for each of the file's columns.
#' @noRd
sample_facts <- function(source, layout, how) {
  rows <- layout$rows
  facts <- list()
  last <- if (how$header %||% (rows$numbers[1] == 0)) which(rows$numbers[-1] > 0)[1]
  for (line in rows$line[seq_len(max(0, last, na.rm = TRUE))][-1]) {
    cells <- parse_source(source, cpp_first_row, layout$sep, line - 1)$cells
    if (all(cells[-1] %in% c("", how$na, number_gaps))) break
    check_utf8(cells, source)
    facts <- c(facts, stats::setNames(list(cells), cells[1]))
  }
  stats::setNames(facts, unique_names(as.character(names(facts)), source))
}

#' Does the first column name the features? Probes may be named by whole numbers
#'
#' @param column A factor.
#' @param header `TRUE` if the table has a header.
#' @param dec A string: the decimal mark.
#' @noRd
names_features <- function(column, header, dec) {
  numbers <- as_number(levels(column), dec)
  anyNA(numbers) || header && all(numbers == round(numbers)) && !anyDuplicated(column)
}

#' Tell samples from the columns that describe features, such as a gene's name or Entrez number
#'
#' @param columns A named list of vectors.
#' @param spare A character vector: the columns that are already known to be no samples.
#' @inheritParams read_transposed
#' @return The positions of the samples.
#' @noRd
sample_columns <- function(columns, spare, source) {
  used <- !names(columns) %in% spare
  notes <- vapply(columns, is.factor, NA) | grepl("^entrez", names(columns), ignore.case = TRUE)
  if (all(notes[used])) {
    fail_file(source, NULL, "With features in rows, each sample must be a column of numbers.")
  }
  if (any(notes[used])) {
    tell("annotation", "Left out what is no sample: {quote_names(names(columns)[used & notes])}.")
  }
  which(used & !notes)
}
