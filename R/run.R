#' Say how the core should run
#'
#' @param problem A list from [prepare_problem()].
#' @param threads A whole number, or `NULL` for the default.
#' @param title A string for the progress bar.
#' @param report A function of the share done, to use instead of a bar of its own.
#' @param frame The environment of the call whose end closes the bar.
#' @return A list of `threads`, and the functions through which the core `report`s the share done
#'   and `refuse`s bad input.
#' @noRd
start_run <- function(problem, threads, title = "Working", report = NULL, frame = parent.frame()) {
  force(frame)
  bar <- NULL
  list(
    threads = count_threads(threads),
    report = report %||% function(done) {
      bar <<- bar %||% cli::cli_progress_bar(title, total = 1000, .envir = frame, current = FALSE)
      show_progress(bar, done)
    },
    refuse = function(message, column) {
      if (column > 0) {
        message <- about_column(message, problem$names[problem$order[column]])
      }
      fail("data", "{message}")
    }
  )
}

#' @param bar The id of a progress bar out of 1,000.
#' @param done A number from 0 to 1.
#' @noRd
show_progress <- function(bar, done) {
  cli::cli_progress_update(set = min(floor(1000 * done), 999), id = bar)
}

#' Complete the core's messages about columns
#'
#' @param messages,names Character vectors.
#' @noRd
about_column <- function(messages, names) {
  paste("Column", encodeString(names, quote = "`"), messages, recycle0 = TRUE)
}

#' @inheritParams start_run
#' @noRd
count_threads <- function(threads) {
  threads <- threads %||% getOption("featsemble.threads")
  if (!is.null(threads)) {
    return(check_count(threads, max = 1024))
  }
  checking <- nzchar(Sys.getenv("_R_CHECK_PACKAGE_NAME_")) ||
    !tolower(Sys.getenv("_R_CHECK_LIMIT_CORES_")) %in% c("", "false")
  if (checking) min(cpp_cores(), 2L) else cpp_cores()
}

#' Draw the seed from which all of a call's random streams derive
#'
#' @noRd
draw_seed <- function() {
  sum(floor(stats::runif(2) * 2^26) * c(2^26, 1))
}
