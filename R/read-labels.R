# Labels that are kept apart from the features.

#' The `.labels` file that goes with a `.data` file of the NIPS 2003 challenge
#'
#' @param source A source.
#' @noRd
labels_beside <- function(source) {
  beside <- if (source$extension == "data") source$beside("labels")
  if (!is.null(beside)) structure(beside, class = "featsemble_source")
}

#' Add the labels to a table, in the order of its rows
#'
#' @param table A table from [new_table()].
#' @inheritParams labels_beside
#' @param how The list of reading options.
#' @noRd
add_labels <- function(table, source, how) {
  labels <- read_labels(how, nrow(table$x))
  match <- match_samples(table, labels)
  if (is.null(match)) {
    count <- length(labels$columns[[1]])
    if (count != nrow(table$x)) {
      fail("target", c(
        "There are {count} label{?s}, but {quote_names(source$name)} has {nrow(table$x)} row{?s}.",
        i = if (how$features_in == "columns") "Are samples columns? Set `features_in = \"rows\"`."
      ))
    }
    match <- list(rows = seq_len(count))
  }
  columns <- labels$columns[setdiff(names(labels$columns), match$key)]
  table$about[names(columns)] <- lapply(columns, `[`, match$rows)
  table$target <- if (length(columns) == 1) names(columns)
  table$label_columns <- names(columns)
  table$spare <- c(table$spare, match$column)
  table
}

#' Bring `how$labels` into one form
#'
#' @inheritParams add_labels
#' @param rows The number of samples.
#' @return A list of `columns`, a named list of vectors, and their `row_names` or `NULL`.
#' @noRd
read_labels <- function(how, rows) {
  labels <- how$labels
  if (inherits(labels, "featsemble_source")) {
    read_label_file(labels, how, rows)
  } else if (rlang::is_string(labels) && (rows > 1 || file.exists(labels))) {
    how["member"] <- list(NULL)
    read_label_file(open_source(labels, how), how, rows)
  } else if (is.data.frame(labels) && length(labels) > 0) {
    named <- is.character(attr(labels, "row.names"))
    list(columns = as.list(labels), row_names = if (named) rownames(labels))
  } else if (is.atomic(labels) && NCOL(labels) == 1) {
    list(columns = list(class = unname(labels)), row_names = names(labels))
  } else {
    fail("argument", "`labels` must be a vector, a data frame or a path, not {describe(labels)}.")
  }
}

#' @inheritParams add_labels
#' @inheritParams read_labels
#' @noRd
read_label_file <- function(source, how, rows) {
  if (source$workbook || any(grepl("[,;\t]|\" \"", opening_lines(source)$text))) {
    plain <- list(features_in = "columns", skip = 0, na = how$na, scratch = how$scratch)
    table <- read_table(source, plain)
    columns <- as.list(table$x)[setdiff(names(table$x), table$spare)]
    return(list(columns = columns, row_names = table$row_names))
  }
  text <- parse_source(source, cpp_opening_lines, count = .Machine$integer.max, width = 1000)$text
  check_utf8(text, source)
  if (length(text) == 1) {
    text <- strsplit(text, " +")[[1]]
  }
  text <- sub("^\"(.*)\"$", "\\1", text)
  name <- "class"
  if (length(text) == rows + 1 && !text[1] %in% text[-1] && is.na(as_number(text[1]))) {
    name <- text[1]
    text <- text[-1]
  }
  list(columns = stats::setNames(list(typed_labels(factor(text), how$na)), name))
}

#' Make classes of labels as they were typed
#'
#' @param labels A factor.
#' @param na A character vector: the spellings of a gap.
#' @return A factor in which `+1` and `1.0` are one class, or a numeric vector of measurements.
#' @noRd
typed_labels <- function(labels, na) {
  text <- levels(labels)
  text[text %in% na] <- NA
  numbers <- as_number(text)
  if (anyNA(numbers[!is.na(text)])) {
    return(as_labels(text[labels], length(labels)))
  }
  values <- numbers[labels]
  if (any(numbers != round(numbers), na.rm = TRUE) && looks_continuous(values)) {
    return(values)
  }
  classes <- sort(unique(numbers))
  structure(match(values, classes), levels = text[match(classes, numbers)], class = "factor")
}

#' Match labels to samples by name
#'
#' @inheritParams add_labels
#' @param labels A list from [read_labels()].
#' @return `NULL` if one side has no names. Otherwise a list of `rows`, the label of each sample,
#'   and the names of the label column (`key`) and feature column (`column`) that were matched.
#' @noRd
match_samples <- function(table, labels) {
  column <- if (is.null(table$row_names)) shared_key(table, labels)
  samples <- if (is.null(column)) table$row_names else table_column(table, column)
  keys <- c(list(labels$row_names), if (length(labels$columns) > 1) labels$columns)
  keys <- Filter(Negate(is.null), keys)
  if (is.null(samples) || length(keys) == 0) {
    return(NULL)
  }
  keys <- lapply(keys, level_text)
  samples <- level_text(samples)
  best <- which.max(vapply(keys, function(key) sum(samples %in% key), 0))
  rows <- match(samples, keys[[best]])
  check_sample_match(samples, keys[[best]], rows)
  list(rows = rows, key = names(keys)[best], column = column)
}

#' The first column that both tables have, if it never repeats among the samples
#'
#' @inheritParams match_samples
#' @noRd
shared_key <- function(table, labels) {
  shared <- if (table$named) intersect(colnames(table$x), names(labels$columns))
  if (length(shared) > 0 && length(labels$columns) > 1) {
    Find(function(name) !anyDuplicated(table_column(table, name)), shared)
  }
}

#' @param samples,key Character vectors: the samples' names, and the names beside the labels.
#' @param rows An integer vector: the place of each sample in `key`.
#' @noRd
check_sample_match <- function(samples, key, rows) {
  if (all(is.na(rows))) {
    fail("target", c(
      "`labels` names none of the samples, which are {quote_names(samples, 3)}.",
      i = "To match them by position, give the labels as a vector without names."
    ))
  }
  repeated <- intersect(key[duplicated(key)], samples)
  if (length(repeated) > 0) {
    fail("target", "`labels` has several rows for {quote_names(repeated)}.")
  }
  if (anyNA(rows)) {
    tell("unlabelled", "`labels` has nothing for {quote_names(samples[is.na(rows)])}.")
  }
}
