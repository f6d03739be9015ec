#' Read an ARFF or KEEL file
#'
#' @param source A source.
#' @param how The list of reading options.
#' @return A table from [new_table()].
#' @noRd
read_arff <- function(source, how) {
  parsed <- parse_source(source, cpp_read_arff, how$na)
  declared <- parsed$attributes
  names <- unique_names(declared$name, source)
  if (parsed$weighted_rows > 0) {
    tell("weights", "The file gives {parsed$weighted_rows} row{?s} a weight, which is not used.")
  }
  coded <- declared$type != "numeric"
  levels <- if (parsed$sparse) declared$levels[coded] else lapply(parsed$cells[coded], levels)
  check_utf8(unlist(levels), source)

  table <- if (parsed$sparse) {
    sparse_arff_table(parsed$cells, declared, names, source)
  } else {
    dense_arff_table(parsed$cells, declared, names, source)
  }
  table$target <- keel_columns(parsed$outputs, names)
  inputs <- keel_columns(parsed$inputs, names)
  if (length(inputs) > 0 && length(table$target) > 0) {
    table$unused <- setdiff(names, c(inputs, table$target))
  }
  table
}

#' @param cells A list of numeric vectors and factors.
#' @param declared A list of the attributes' `type`, `date_format` and, if sparse, `levels`.
#' @param names A character vector of their names.
#' @inheritParams read_arff
#' @noRd
dense_arff_table <- function(cells, declared, names, source) {
  for (j in which(declared$type %in% c("string", "date"))) {
    cells[[j]] <- arff_column(cells[[j]], declared$type[j], declared$date_format[j], source)
  }
  new_table(new_frame(stats::setNames(cells, names)), typed = TRUE)
}

#' @param cells A list of the slots of a `dgCMatrix`, which holds levels as codes from 0.
#' @inheritParams dense_arff_table
#' @noRd
sparse_arff_table <- function(cells, declared, names, source) {
  coded <- which(declared$type != "numeric")
  decoders <- lapply(stats::setNames(coded, names[coded]), function(j) {
    function(codes) {
      # An attribute without levels has no first one for a left-out cell to stand for.
      codes <- seq_along(declared$levels[[j]])[codes + 1]
      column <- structure(codes, levels = declared$levels[[j]], class = "factor")
      arff_column(column, declared$type[j], declared$date_format[j], source)
    }
  })
  new_table(sparse_matrix(cells, names), typed = TRUE, decoders = decoders)
}

#' Give an attribute's values their declared type
#'
#' @param column A factor.
#' @param type,format Strings: the attribute's type and date pattern.
#' @inheritParams read_arff
#' @noRd
arff_column <- function(column, type, format, source) {
  switch(type,
    nominal = column,
    string = as.character(column),
    date = parse_arff_dates(levels(column), format, source)[as.integer(column)]
  )
}

#' @param text A character vector of dates.
#' @inheritParams arff_column
#' @noRd
parse_arff_dates <- function(text, format, source) {
  pattern <- if (format == "") "yyyy-MM-dd'T'HH:mm:ss" else format
  # Java names months in English, whatever the session's language.
  locale <- Sys.getlocale("LC_TIME")
  on.exit(Sys.setlocale("LC_TIME", locale))
  Sys.setlocale("LC_TIME", "C")
  dates <- or_fail_file(source, as.POSIXct(strptime(text, strptime_format(pattern), tz = "UTC")))
  wrong <- text[is.na(dates) & text != ""]
  if (length(wrong) > 0) {
    lines <- readLines(source$file, warn = FALSE)
    line <- which(grepl(wrong[1], lines, fixed = TRUE, useBytes = TRUE))[1]
    fail_file(source, line, "{quote_names(wrong[1])} is not a date like {quote_names(pattern)}.")
  }
  dates
}

#' Translate a pattern of Java's SimpleDateFormat for [strptime()]
#'
#' @param pattern A string.
#' @noRd
strptime_format <- function(pattern) {
  codes <- c(
    yyyy = "%Y", yy = "%y", y = "%Y", MMMM = "%B", MMM = "%b", MM = "%m", M = "%m", dd = "%d",
    d = "%d", HH = "%H", H = "%H", hh = "%I", h = "%I", mm = "%M", m = "%M", ss = "%S", s = "%S",
    ss.SSS = "%OS", a = "%p", EEEE = "%A", EEE = "%a", Z = "%z", DDD = "%j"
  )
  found <- gregexpr("'[^']*'|ss[.]SSS|([A-Za-z])\\1*|.", pattern, perl = TRUE)
  parts <- regmatches(pattern, found)[[1]]
  literal <- gsub("%", "%%", gsub("'", "", parts, fixed = TRUE), fixed = TRUE)
  paste(ifelse(parts %in% names(codes), codes[parts], literal), collapse = "")
}

#' Find the attributes that KEEL's `@inputs` or `@outputs` lists
#'
#' @param listed,names Character vectors: the list, and the attributes' names.
#' @return Their names, or `NULL` if the list does not fit the attributes.
#' @noRd
keel_columns <- function(listed, names) {
  if (length(listed) == 0) {
    return(NULL)
  }
  listed <- printable(listed)
  found <- data.table::fcoalesce(match(listed, names), match(tolower(listed), tolower(names)))
  if (anyNA(found)) {
    tell("schema", "The header lists {quote_names(listed[is.na(found)])}, but never declares it.")
    return(NULL)
  }
  names[found]
}
