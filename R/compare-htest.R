#' Make the result of a test
#'
#' @param method A string: the test's name.
#' @param data A string that describes what was tested.
#' @param statistic A named number.
#' @param p A number.
#' @param ... Further fields of an `htest`. `NULL` ones are left out.
#' @noRd
new_test <- function(method, data, statistic, p, ...) {
  fields <- list(statistic = statistic, p.value = unname(p), method = method, data.name = data, ...)
  structure(Filter(Negate(is.null), fields), class = c("featsemble_test", "htest"))
}

#' Describe the data of a test between two methods
#'
#' @param results Results.
#' @param pair Two strings.
#' @noRd
pair_text <- function(results, pair) {
  difference_text(metric_name(results), pair)
}

#' The same in a line that fits 80 columns
#'
#' @param what A string: what is compared.
#' @inheritParams pair_text
#' @noRd
difference_text <- function(what, pair) {
  what <- shorten(what, 20)
  room <- 62 - nchar(what)
  pair <- shorten(pair, max(room - min(nchar(pair)), room %/% 2))
  sprintf("%s of %s minus %s", what, pair[1], pair[2])
}

#' A ratio in which no effect and no noise is no evidence
#'
#' @param effect,noise Numbers.
#' @noRd
signal_ratio <- function(effect, noise) {
  if (effect == 0) 0 else effect / noise
}

#' @export
print.featsemble_test <- function(x, ...) {
  NextMethod()
  if (!is.null(x$iman_davenport)) {
    writeLines(paste("Iman-Davenport:", statistic_text(x$iman_davenport)))
  }
  if (!is.null(x$exact_p)) writeLines(paste("By all permutations:", p_text(x$exact_p)))
  invisible(x)
}

#' @export
as.data.frame.featsemble_test <- function(x, ...) {
  df <- c(unname(x$parameter), NA_real_, NA_real_)
  interval <- x$conf.int %||% c(NA_real_, NA_real_)
  data.frame(
    test = x$method, statistic = unname(x$statistic), df1 = df[1], df2 = df[2], p_value = x$p.value,
    estimate = unname(x$estimate %||% NA_real_), lower = interval[1], upper = interval[2]
  )
}

#' @export
tidy.featsemble_test <- function(x, ...) {
  as.data.frame(x)
}
