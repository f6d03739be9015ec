# Text that was typed by hand, in files that declare no levels.

#' Refuse a class that is spelt in two ways, and report such features
#'
#' They are not merged, since `Aa` and `aa` may well be two genotypes.
#'
#' @param dataset A dataset.
#' @param exempt A character vector: the columns that the user has vouched for.
#' @param source A source.
#' @noRd
check_spelling <- function(dataset, exempt, source) {
  alike <- look_alikes(list(levels(dataset$y)))
  if (length(alike) > 0 && dataset$target %in% setdiff(dataset$file_columns, exempt)) {
    fail_file(source, NULL, c(
      "The classes {quote_names(alike[[1]])} look like one class spelt in different ways.",
      i = "Correct the file or, if they do differ, name {quote_names(dataset$target)} in `nominal`."
    ))
  }
  features <- if (is.data.frame(dataset$x)) lapply(dataset$x, attr, "levels")
  features <- features[lengths(features) > 1]
  features <- features[!names(features) %in% exempt]
  report_text_dates(features)
  # Columns with more levels are names or free text.
  features <- features[lengths(features) <= 1000]
  alike <- c(stats::setNames(alike, rep(dataset$target, length(alike))), look_alikes(features))
  alike <- alike[!names(alike) %in% exempt]
  if (length(alike) > 0) {
    tell("spelling", c(
      "Kept apart levels that look alike, in {quote_names(unique(names(alike)))}:",
      " " = "{quote_names(alike[[1]])}."
    ))
  }
}

#' Find levels that differ only in case, spacing, a final period or how an accent is encoded
#'
#' @param levels A list of character vectors.
#' @return For each vector that has any, its first such set.
#' @noRd
look_alikes <- function(levels) {
  text <- as.character(unlist(levels, use.names = FALSE))
  distinct <- unique(text)
  keys <- utf8::utf8_normalize(distinct, map_case = TRUE, map_compat = TRUE, map_quote = TRUE)
  # Single letters are codes, in which case counts.
  keys <- ifelse(nchar(distinct) == 1, distinct, gsub("\\s|[.]$", "", keys))
  if (!anyDuplicated(keys)) {
    return(list())
  }
  owner <- rep(seq_along(levels), lengths(levels))
  pairs <- owner * as.double(length(keys)) + match(keys, keys)[match(text, distinct)]
  repeated <- which(duplicated(pairs))
  first <- repeated[!duplicated(owner[repeated])]
  at <- which(pairs %in% pairs[first])
  stats::setNames(split(text[at], owner[at]), names(levels)[owner[first]])
}

#' Say which columns look like dates, in a form that does not tell day from month
#'
#' @param levels A named list of the columns' levels.
#' @noRd
report_text_dates <- function(levels) {
  first <- vapply(levels, `[`, "", 1, USE.NAMES = FALSE)
  date <- "^\\d{1,4}([-/. ])(\\d\\d?|[A-Za-z]{3,9})\\1\\d{2,4}($|[ T]\\d\\d?:)"
  dates <- names(levels)[grepl(date, first, perl = TRUE)]
  if (length(dates) > 0) {
    tell("dates", "Read {quote_names(dates)} as categories: only dates like 2024-01-31 are dates.")
  }
}
