# A source is a file made ready for the parsers. It is a list of
#   file:      the path of its plain UTF-8 text, or of the workbook;
#   name:      what messages call it;
#   stem, extension: the parts of its own name, less any suffix of compression;
#   workbook:  whether it is a spreadsheet;
#   max_bytes: how large it may grow;
#   beside:    a function from an extension to the source with the same stem, or to NULL.

compression_suffix <- "[.](gz|bz2|xz)$"

#' Fetch, unpack and decode a file
#'
#' @param path A string: a path or a URL.
#' @param how The list of reading options.
#' @noRd
open_source <- function(path, how) {
  remote <- is_url(path)
  file <- if (remote) download(path, how) else existing_file(path)
  own_name <- if (remote) sub("[?#].*", "", path) else path
  source <- new_source(file, path, own_name, how$max_bytes %||% max(256e6, 100 * file.size(file)))
  source$beside <- function(extension) open_beside(own_name, extension, how)
  if (starts_with_bytes(file, c(0xD0, 0xCF, 0x11, 0xE0))) {
    source$workbook <- TRUE
    source
  } else if (starts_with_bytes(file, c(0x50, 0x4B, 0x03, 0x04))) {
    open_archive(source, how)
  } else {
    decode(decompress(source, how), how)
  }
}

#' @param file,name,own_name Strings: where it is, what to call it, and the name that it came with.
#' @param max_bytes A number.
#' @noRd
new_source <- function(file, name, own_name, max_bytes) {
  plain <- sub(compression_suffix, "", basename(own_name), ignore.case = TRUE)
  list(
    file = file, name = name, stem = tools::file_path_sans_ext(plain),
    extension = tolower(tools::file_ext(plain)), workbook = FALSE, max_bytes = max_bytes
  )
}

#' @inheritParams open_source
#' @noRd
is_url <- function(path) {
  grepl("^(https?|ftps?|file)://", path, ignore.case = TRUE)
}

#' @inheritParams open_source
#' @noRd
existing_file <- function(path) {
  cause <- if (dir.exists(path)) {
    "It is a folder."
  } else if (!file.exists(path)) {
    "There is no such file."
  } else if (file.access(path, 4) != 0) {
    "You have no permission to read it."
  }
  if (!is.null(cause)) {
    fail_file(list(name = path), NULL, cause)
  }
  normalizePath(path)
}

#' @param url A string.
#' @inheritParams open_source
#' @noRd
download <- function(url, how) {
  file <- tempfile(tmpdir = how$scratch)
  # R's default of a minute is for the whole transfer, and many data sets take longer.
  rlang::local_options(timeout = max(3600, getOption("timeout")))
  or_fail_file(list(name = url), utils::download.file(url, file, mode = "wb", quiet = TRUE))
  file
}

#' The names that a companion file may have
#'
#' @param path,extension Strings: a file's name, and the companion's extension.
#' @noRd
names_beside <- function(path, extension) {
  plain <- sub(compression_suffix, "", path, ignore.case = TRUE)
  suffix <- substring(path, nchar(plain) + 1)
  paste0(tools::file_path_sans_ext(plain), ".", extension, unique(c("", suffix)))
}

#' @inheritParams names_beside
#' @inheritParams open_source
#' @noRd
open_beside <- function(path, extension, how) {
  for (name in names_beside(path, extension)) {
    found <- if (is_url(name)) {
      tryCatch(open_source(name, how), featsemble_error_file = function(error) NULL)
    } else if (file.exists(name)) {
      open_source(name, how)
    }
    if (!is.null(found)) {
      return(found)
    }
  }
  NULL
}

#' @param source A source.
#' @inheritParams open_source
#' @noRd
decode <- function(source, how) {
  if (toupper(how$encoding) %in% c("UTF-8", "UTF8", "UTF-8-BOM")) {
    return(source)
  }
  bytes <- readBin(source$file, "raw", file.size(source$file))
  text <- or_fail_file(source, iconv(list(bytes), how$encoding, "UTF-8"))
  if (is.na(text)) {
    fail_file(source, NULL, "It is not text in the encoding {describe(how$encoding)}.")
  }
  source$file <- tempfile(tmpdir = how$scratch)
  writeBin(charToRaw(text), source$file)
  source
}

#' @param file A string: a path.
#' @param bytes A numeric vector.
#' @noRd
starts_with_bytes <- function(file, bytes) {
  identical(readBin(file, "raw", length(bytes)), as.raw(bytes))
}
