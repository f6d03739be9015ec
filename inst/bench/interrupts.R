# How long Ctrl-C takes to stop each long call. It fails if any takes over a second. Not on Windows.
#
#   Rscript inst/bench/interrupts.R [FAMILIES] [CALLS] [SECONDS]
#
# The first two are regular expressions for the names in interrupt-jobs.R. A call is first let run
# for up to SECONDS (5), and then interrupted near the start, middle and end of the time it ran.
library(featsemble)

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
source(file.path(dirname(script), "interrupt-jobs.R"))
given <- commandArgs(TRUE)
arguments <- replace(c(families = "", calls = "", seconds = "5"), seq_along(given), given)
moments <- c(0.03, 0.3, 0.6, 0.9)
patience <- 10

#' Run a call in a fork, and interrupt it
#'
#' @param call A function of nothing.
#' @param after A number of seconds.
#' @return A list of the `seconds` it ran before the signal, the `delay` from then (`Inf` if it had
#'   to be killed), and the message of any `refusal`.
interrupt <- function(call, after) {
  now <- function() as.numeric(Sys.time())
  began <- now()
  fork <- parallel::mcparallel(tryCatch(
    {
      suppressMessages(call())
      ""
    },
    interrupt = function(condition) "",
    featsemble_error = conditionMessage
  ))
  answer <- parallel::mccollect(fork, wait = FALSE, timeout = after)
  signalled <- now()
  if (is.null(answer)) {
    tools::pskill(fork$pid, tools::SIGINT)
    answer <- parallel::mccollect(fork, wait = FALSE, timeout = patience)
  }
  delay <- if (is.null(answer)) Inf else now() - signalled
  if (is.null(answer)) {
    tools::pskill(fork$pid, tools::SIGKILL)
    suppressWarnings(parallel::mccollect(fork))
  }
  if (inherits(answer[[1]], "try-error")) stop(answer[[1]])
  list(seconds = signalled - began, delay = delay, refusal = answer[[1]])
}

#' @param name A string.
#' @inheritParams interrupt
#' @return The longest delay, which is also printed.
report_call <- function(name, call) {
  whole <- interrupt(call, as.numeric(arguments[["seconds"]]))
  # A call that is over this soon cannot keep anyone waiting.
  times <- if (whole$seconds > 0.5) moments * whole$seconds
  delays <- c(vapply(times, function(after) interrupt(call, after)$delay, 0), whole$delay)
  writeLines(sprintf(
    "%-40s ran %4.1f s, longest delay %4.2f s%s", name, whole$seconds, max(delays),
    if (isTRUE(nzchar(whole$refusal))) " (refused)" else ""
  ))
  max(delays)
}

options(featsemble.threads = 2)
longest <- -Inf
for (family in grep(arguments[["families"]], names(families), value = TRUE)) {
  set.seed(1)
  calls <- families[[family]]()
  for (name in grep(arguments[["calls"]], names(calls), value = TRUE)) {
    longest <- max(longest, report_call(paste(family, name), calls[[name]]))
  }
}
if (longest < 0) stop("No call has such a name.", call. = FALSE)
writeLines(sprintf("Longest of all: %.2f s", longest))
quit(status = as.integer(longest > 1))
