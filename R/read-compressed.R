#' Unpack a source that is compressed with gzip, bzip2 or xz
#'
#' @param source A source.
#' @param how The list of reading options.
#' @noRd
decompress <- function(source, how) {
  packed <- source$file
  marks <- list(gzip = c(0x1F, 0x8B), bzip2 = charToRaw("BZh"), xz = c(0xFD, 0x37, 0x7A, 0x58))
  kind <- names(Filter(function(mark) starts_with_bytes(packed, mark), marks))
  if (length(kind) == 0) {
    return(source)
  }
  source$file <- unpack(gzfile(packed), source, how)
  # R warns of an xz file that is cut short, but takes what there is of the other two.
  whole <- switch(kind,
    gzip = gzip_is_whole(packed, source$file),
    bzip2 = bzip2_is_whole(packed),
    xz = TRUE
  )
  if (!whole) {
    fail_file(source, NULL, "The compressed file is cut short or damaged.")
  }
  source
}

#' Copy a connection to a scratch file, up to the source's limit
#'
#' @param input A connection that is not open yet. It is closed afterwards.
#' @inheritParams decompress
#' @noRd
unpack <- function(input, source, how) {
  on.exit(close(input))
  or_fail_file(source, open(input, "rb"))
  path <- tempfile(tmpdir = how$scratch)
  output <- file(path, "wb")
  on.exit(close(output), add = TRUE)
  bytes <- 0
  while (length(block <- or_fail_file(source, readBin(input, "raw", 2^20))) > 0) {
    bytes <- bytes + length(block)
    check_growth(bytes, "Unpacking it", source)
    or_fail_file(source, writeBin(block, output))
  }
  path
}

#' Does a gzip file end in the size of its content (RFC 1952)?
#'
#' A file of several members, as bgzip writes, ends in the size of the last one.
#'
#' @param packed,plain Strings: the paths of the file and of its content.
#' @noRd
gzip_is_whole <- function(packed, plain) {
  stated <- sum(as.integer(last_bytes(packed, 4)) * 256^(0:3))
  size <- file.size(plain)
  stated == size %% 2^32 || stated < size && last_bytes(plain, 1) == charToRaw("\n")
}

#' Does a bzip2 file end in its closing mark, a checksum, and up to seven spare bits?
#'
#' @inheritParams gzip_is_whole
#' @noRd
bzip2_is_whole <- function(packed) {
  bits <- function(bytes) paste(as.integer(rawToBits(rev(bytes))), collapse = "")
  mark <- bits(as.raw(c(0x17, 0x72, 0x45, 0x38, 0x50, 0x90)))
  grepl(mark, bits(last_bytes(packed, 11)), fixed = TRUE)
}

#' @param path A string.
#' @param n The number of bytes.
#' @noRd
last_bytes <- function(path, n) {
  input <- file(path, "rb", raw = TRUE)
  on.exit(close(input))
  seek(input, max(0, file.size(path) - n))
  readBin(input, "raw", n)[seq_len(n)]
}

#' Open the data file in a zip archive, unless the archive is a workbook
#'
#' @inheritParams decompress
#' @noRd
open_archive <- function(source, how) {
  listing <- attempt(utils::unzip(source$file, list = TRUE))$value
  if (is.null(listing)) {
    fail_file(source, NULL, "The zip archive is cut short or damaged.")
  }
  if ("xl/workbook.xml" %in% listing$Name) {
    check_workbook_size(source, listing)
    source$workbook <- TRUE
    return(source)
  }
  open_member(choose_member(listing$Name, source, how$member), listing, source, how)
}

#' @param member A string: a name in the archive.
#' @param listing A data frame from [utils::unzip()].
#' @param archive The source of the archive.
#' @inheritParams decompress
#' @noRd
open_member <- function(member, listing, archive, how) {
  check_growth(listing$Length[match(member, listing$Name)], "Unpacking it", archive)
  # Through a connection, the member's name never becomes a path on this machine.
  file <- unpack(unz(archive$file, member), archive, how)
  source <- new_source(file, paste0(archive$name, "/", member), member, archive$max_bytes)
  source$beside <- function(extension) {
    found <- intersect(names_beside(member, extension), listing$Name)
    if (length(found) > 0) open_member(found[1], listing, archive, how)
  }
  if (source$extension %in% c("xlsx", "xls")) {
    source$workbook <- TRUE
    if (source$extension == "xlsx") open_archive(source, how) else source
  } else {
    decode(decompress(source, how), how)
  }
}

#' @param members A character vector: the names in the archive.
#' @param wanted A string, or `NULL` for the only data file.
#' @inheritParams decompress
#' @noRd
choose_member <- function(members, source, wanted) {
  members <- members[!grepl("/$|(^|/)(__MACOSX/|[.][^./])", members, useBytes = TRUE)]
  if (is.null(wanted)) {
    about <- "(^|/)(index|readme[^/]*|licen[cs]e[^/]*)$|[.](names|c45-names|labels|info|pdf|md)$"
    members <- members[!grepl(about, members, ignore.case = TRUE, useBytes = TRUE)]
    found <- members
  } else {
    found <- if (wanted %in% members) wanted else members[basename(members) == wanted]
  }
  if (length(found) != 1) {
    fail_file(source, NULL, c(
      "The archive holds {length(members)} data file{?s}.",
      i = if (length(members) > 0) "Set `member` to one of {quote_names(printable(members), 20)}."
    ))
  }
  found
}
