#' Read a table with a row for each feature and a column for each sample
#'
#' @param source A source.
#' @param how The list of reading options.
#' @return A table from [new_table()], whose `x` is a numeric matrix.
#' @noRd
read_transposed <- function(source, how) {
  layout <- find_layout(source, how)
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
  columns <- sample_columns(columns[!names(columns) %in% table$spare], source)
  x <- do.call(rbind, unname(columns))
  storage.mode(x) <- "double"
  samples <- if (table$named) names(columns)
  dimnames(x) <- list(samples, unique_names(features, source))
  new_table(x, row_names = samples)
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

#' Leave out the columns that describe features, such as a gene's name or its Entrez number
#'
#' @param columns A named list of vectors.
#' @inheritParams read_transposed
#' @noRd
sample_columns <- function(columns, source) {
  notes <- vapply(columns, is.factor, NA) | grepl("^entrez", names(columns), ignore.case = TRUE)
  if (all(notes)) {
    fail_file(source, NULL, "With features in rows, each sample must be a column of numbers.")
  }
  if (any(notes)) {
    tell("annotation", "Left out what is no sample: {quote_names(names(columns)[notes])}.")
  }
  columns[!notes]
}
