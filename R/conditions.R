# Messages are cli templates. Users' text enters them only through `{}`, never by pasting, so
# that braces in a column name stay text.

#' Raise a classed error
#'
#' @param kind A string. The error has the classes `featsemble_error_<kind>` and
#'   `featsemble_error`.
#' @param message A character vector of cli templates.
#' @param ... Fields of the condition, such as `parent`.
#' @param .envir The environment in which the templates are filled.
#' @noRd
fail <- function(kind, message, ..., .envir = parent.frame()) {
  class <- c(paste0("featsemble_error_", kind), "featsemble_error")
  cli::cli_abort(message, ..., class = class, call = NULL, .envir = .envir)
}

#' Send a classed message
#'
#' @param kind A string. The message has the classes `featsemble_message_<kind>` and
#'   `featsemble_message`.
#' @inheritParams fail
#' @noRd
tell <- function(kind, message, .envir = parent.frame()) {
  class <- c(paste0("featsemble_message_", kind), "featsemble_message")
  cli::cli_inform(message, class = class, .envir = .envir)
}

#' Describe a value for an error message
#'
#' @param x Any object.
#' @noRd
describe <- function(x) {
  if (is.null(x)) {
    "NULL"
  } else if (is.object(x) || !is.atomic(x)) {
    paste0("an object of class <", class(x)[1], ">")
  } else if (length(x) != 1) {
    paste(length(x), typeof(x), "values")
  } else if (is.character(x)) {
    encodeString(x, quote = "\"")
  } else {
    format(x, digits = 15)
  }
}

#' Quote the first few of some names for a message
#'
#' @param x A character vector.
#' @param most The number of names to show.
#' @noRd
quote_names <- function(x, most = 5) {
  shown <- paste(encodeString(utils::head(x, most), quote = "`"), collapse = ", ")
  if (length(x) > most) paste(shown, "and", length(x) - most, "more") else shown
}
