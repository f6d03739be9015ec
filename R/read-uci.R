#' Read delimited text, with the conventions of C4.5 if it is a `.data` or `.test` file
#'
#' @param source A source.
#' @param how The list of reading options.
#' @return A table from [new_table()].
#' @noRd
read_uci <- function(source, how) {
  source <- without_aligning_tabs(source, how)
  layout <- find_layout(source, how)
  if (!source$extension %in% c("data", "test")) {
    return(read_delimited(source, how, layout))
  }
  schema <- find_schema(source, layout$width)
  if (is.null(schema)) {
    table <- read_delimited(source, how, layout)
    table$x[[layout$width]] <- without_c45_ending(table$x[[layout$width]])
    return(table)
  }
  how$header <- how$header %||% identical(layout$first[1], schema$name[1])
  if (length(how$nominal) > 0) {
    how$nominal <- column_positions(how$nominal, schema$name, "nominal")
  }
  # The schema settles the types, so nothing is left to be judged by the cells.
  how$verbatim <- which(schema$type != "continuous")
  how$exempt <- seq_len(layout$width)
  apply_schema(read_delimited(source, how, layout), schema, how$nominal, source, layout)
}

#' A C4.5 row may end in a period, and then a comment after a bar
#'
#' @param column The last column.
#' @noRd
without_c45_ending <- function(column) {
  ending <- "[.]\\s*([|].*)?$"
  if (is.factor(column) && all(grepl(ending, levels(column)))) {
    levels(column) <- sub(ending, "", levels(column))
  }
  column
}

#' Find a C4.5 schema that fits the data
#'
#' @inheritParams read_uci
#' @param width The number of columns in the data.
#' @return A list from [parse_schema()], or `NULL`.
#' @noRd
find_schema <- function(source, width) {
  for (extension in c("names", "c45-names")) {
    beside <- source$beside(extension)
    schema <- if (!is.null(beside)) parse_schema(readLines(beside$file, warn = FALSE))
    if (length(schema$name) == width) {
      schema$name <- unique_names(schema$name, beside)
      return(schema)
    }
    if (!is.null(schema)) {
      tell("schema", c(
        "Did not use {quote_names(beside$name)}:",
        " " = "it declares {length(schema$name)} columns, and the data have {width}."
      ))
    }
  }
  NULL
}

#' Parse a `.names` file
#'
#' The first entry lists the classes or, in C5.0, names the target. Each other entry is a name, a
#' colon, and a type or a list of levels.
#'
#' @param lines A character vector.
#' @return A list of the columns' `name`, `type` and `levels`, and the `target`; `NULL` for prose.
#' @noRd
parse_schema <- function(lines) {
  lines <- trimws(sub("(?<!\\\\)[|].*", "", sub("^\ufeff", "", printable(lines)), perl = TRUE))
  lines <- lines[lines != ""]
  colon <- "(?<!\\\\):"
  opens <- grepl(colon, lines, perl = TRUE)
  if (!any(opens) || opens[1]) {
    return(NULL)
  }
  entries <- vapply(split(lines, cumsum(opens)), paste, "", collapse = " ", USE.NAMES = FALSE)
  at <- c(0, regexpr(colon, entries[-1], perl = TRUE))
  names <- unescape_c45(substr(entries, 1, at - 1))[-1]
  values <- strsplit(sub("[.]$", "", substring(entries, at + 1)), "(?<!\\\\),", perl = TRUE)
  values <- lapply(values, unescape_c45)
  types <- vapply(values[-1], schema_type, "")
  if (anyNA(types) || any(nchar(values[[1]]) > 60)) {
    NULL
  } else if (length(values[[1]]) > 1) {
    levels <- c(values[-1], values[1])
    list(name = c(names, "class"), type = c(types, "nominal"), levels = levels, target = "class")
  } else if (isTRUE(values[[1]] %in% names)) {
    list(name = names, type = types, levels = values[-1], target = values[[1]])
  }
}

#' @param text A character vector.
#' @noRd
unescape_c45 <- function(text) {
  gsub("\\\\(.)", "\\1", trimws(text))
}

#' @param values A character vector: what follows an attribute's colon, split at commas.
#' @return `"continuous"`, `"nominal"`, `"text"` (levels not listed), `"ignore"`, or `NA` for prose.
#' @noRd
schema_type <- function(values) {
  word <- tolower(paste(values, collapse = ","))
  if (word %in% c("continuous", "real", "integer", "numeric")) {
    "continuous"
  } else if (word %in% c("ignore", "label")) {
    "ignore"
  } else if (grepl("^(discrete( +[0-9]+)?|symbolic|date|time|timestamp)$", word)) {
    "text"
  } else if (length(values) > 1 && all(nchar(values) <= 80) || grepl("^\\S+$", word)) {
    "nominal"
  } else {
    NA_character_
  }
}

#' Give a table the names, types and levels of its schema
#'
#' @param table A table from [new_table()].
#' @param schema A list from [parse_schema()].
#' @param nominal An integer vector: the columns that the user says are categories.
#' @inheritParams read_delimited
#' @noRd
apply_schema <- function(table, schema, nominal, source, layout) {
  columns <- stats::setNames(unclass(table$x), schema$name)
  last <- length(columns)
  columns[[last]] <- without_c45_ending(columns[[last]])
  for (j in which(schema$type == "nominal")) {
    columns[[j]] <- conform_levels(columns[[j]], unique(schema$levels[[j]]), schema$name[j])
  }
  continuous <- setdiff(which(schema$type == "continuous"), nominal)
  for (j in continuous[vapply(columns[continuous], is.factor, NA)]) {
    place <- list(source = source, layout = layout, header = table$named, name = schema$name[j])
    numbers <- as_number(levels(columns[[j]]), layout$dec)
    odd <- is.na(numbers) & !levels(columns[[j]]) %in% number_gaps
    if (any(odd)) {
      fail_cell(columns[[j]], odd, place, c(i = "If that stands for a gap, add it to `na`."))
    }
    columns[[j]] <- numbers[columns[[j]]]
  }
  unused <- schema$name[schema$type == "ignore"]
  new_table(new_frame(columns), target = schema$target, typed = TRUE, unused = unused)
}
