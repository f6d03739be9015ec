#' Read a GEO series matrix
#'
#' @param source A source.
#' @param how The list of reading options.
#' @return A table from [new_table()], with what is known of the samples in `about`.
#' @noRd
read_geo <- function(source, how) {
  starts <- parse_source(source, cpp_opening_lines, count = .Machine$integer.max, width = 30)
  find <- function(pattern) {
    starts$line[grepl(paste0("^\"?!", pattern), starts$text, ignore.case = TRUE, useBytes = TRUE)]
  }
  begin <- find("series_matrix_table_begin")[1]
  end <- find("series_matrix_table_end")[1]
  if (is.na(begin) || is.na(end)) {
    fail_file(source, starts$lines_read, "The file ends before its table does: it is cut short.")
  }
  rows <- starts$line[starts$line > begin & starts$line < end]
  if (length(rows) < 2) {
    fail_file(source, end, c(
      "The series matrix has no measurements.",
      i = "Sequencing studies keep them in a supplementary file: see `?repositories`."
    ))
  }
  source$last_line <- max(rows)
  how[c("sep", "header", "skip")] <- list("\t", TRUE, begin)
  table <- read_transposed(source, how)

  fields <- lapply(find("sample_(title|geo_acc|source_name|characteristics)"), function(line) {
    cells <- parse_source(source, cpp_first_row, "\t", line - 1)$cells
    check_utf8(cells, source)
    cells
  })
  table$about <- c(describe_samples(fields, table$row_names, how$na), table$about)
  table
}

#' Gather GEO's fields about the samples
#'
#' @param fields A list of character vectors: a line's keyword, then a cell for each sample.
#' @param samples A character vector of accessions, in the table's order.
#' @param na A character vector: the spellings of a gap.
#' @return A named list of factors.
#' @noRd
describe_samples <- function(fields, samples, na) {
  keywords <- sub("_ch1$", "", sub("^!sample_", "", tolower(vapply(fields, `[`, "", 1))))
  accessions <- unlist(fields[keywords == "geo_accession"])[-1] %||% samples
  cells <- unlist(lapply(fields, function(field) field[-1][match(samples, accessions)]))
  keys <- rep(keywords, each = length(samples))
  rows <- rep(seq_along(samples), length(fields))

  # Characteristics are `key: value`, and one line may hold different keys for different samples.
  paired <- startsWith(keys, "characteristics") & grepl(":", cells, fixed = TRUE)
  channel <- sub("^characteristics", "", keys[paired])
  keys[paired] <- paste0(trimws(sub(":.*", "", cells[paired])), channel)
  cells[paired] <- sub("^[^:]*:", "", cells[paired])
  known <- which(!is.na(cells) & cells != "")
  about <- lapply(split(known, factor(keys[known], unique(keys[known]))), function(at) {
    joined <- vapply(split(trimws(cells[at]), rows[at]), paste, "", collapse = "; ")
    unname(joined[as.character(seq_along(samples))])
  })
  stats::setNames(cpp_text_as_factors(about, na)$factors, names(about))
}
