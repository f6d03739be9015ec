# A column of a sparse matrix costs its name and its offset, whether or not it has any entry.
bytes_per_sparse_column <- 72

#' Read a LIBSVM file, or a sparse file of the NIPS 2003 challenge
#'
#' @param source A source.
#' @param how The list of reading options.
#' @param labelled,valued `TRUE` or `FALSE`: do rows start with a label, and have indices values?
#' @return A table from [new_table()].
#' @noRd
read_libsvm <- function(source, how, labelled, valued = TRUE) {
  max_index <- min(source$max_bytes / bytes_per_sparse_column, .Machine$integer.max - 2)
  parse <- function(blank_is_row) {
    parse_source(source, cpp_read_libsvm, how$na, labelled, valued, blank_is_row, max_index)
  }
  parsed <- parse(FALSE)
  if (!labelled && !is.null(how$labels)) {
    # A row of zeros is a blank line here, and only the labels can tell it from a stray one.
    rows <- length(read_labels(how, parsed$cells$Dim[1])$columns[[1]])
    if (rows > parsed$cells$Dim[1]) parsed <- parse(TRUE)
  }
  check_utf8(c(levels(parsed$labels), levels(parsed$queries)), source)

  about <- list()
  if (labelled) about$class <- typed_labels(parsed$labels, how$na)
  if (nlevels(parsed$queries) > 0) about$qid <- parsed$queries
  x <- sparse_matrix(parsed$cells, parsed$names)
  new_table(x, about, target = if (labelled) "class", typed = labelled)
}

#' @param opening A character vector: the starts of a file's first lines.
#' @noRd
has_sparse_rows <- function(opening) {
  label <- "[-+]?[\\w.]+(,[-+]?\\d+)*"
  entry <- "(qid:\\S+|\\d+:[-+.\\w?]+)"
  # The last word may be cut off by the end of the excerpt.
  row <- sprintf("^(%s\\s+)?%s(\\s+%s)*+(\\s+\\d*:?|\\s*#.*)?$", label, entry, entry)
  any(grepl(row, opening, perl = TRUE, ignore.case = TRUE))
}

#' @inheritParams has_sparse_rows
#' @noRd
is_unlabelled_sparse <- function(opening) {
  all(grepl("^\\d+:", opening))
}

#' Are the rows lists of rising indices, as in a sparse binary file of the NIPS 2003 challenge?
#'
#' @inheritParams has_sparse_rows
#' @inheritParams read_libsvm
#' @noRd
has_index_rows <- function(opening, source, how) {
  if (is.null(how$labels) && is.null(how$like) || !all(grepl("^[0-9 ]+$", opening))) {
    return(FALSE)
  }
  rising <- function(words) !is.unsorted(as.double(utils::head(words, -1)), strictly = TRUE)
  all(vapply(strsplit(opening, " +"), rising, NA)) &&
    length(unique(outline_rows(source, " ", 0)$cells)) > 1
}
