# The calling process's side of the future framework. An order is one future; serve_order() is its
# other end.

#' Start to use the workers of the current plan
#'
#' @param threads A whole number: the most for each worker. Or `NULL`.
#' @return `NULL` if work should run here. Otherwise an environment for [close_workers()]. Its
#'   `kind` is `"cluster"` for workers that last from one future to the next, `"multicore"` for
#'   forks of this process, and `"job"` for all others. `hosts` counts the workers on each machine,
#'   as far as is known. Each of the `slots` is a worker: the id of the cargo that it `holds`, and
#'   any `future` that it runs.
#' @noRd
open_workers <- function(threads) {
  # A forked child inherits the plan, but the connections to its workers are the parent's.
  if (!isNamespaceLoaded("future") || parallelly::isForkedChild()) {
    return(NULL)
  }
  plan <- future::plan()
  if (inherits(plan, "sequential")) {
    return(NULL)
  }
  size <- min(future::nbrOfWorkers(), 1000)
  workers <- rlang::new_environment(list(
    kind = c(intersect(c("cluster", "multicore"), class(plan)), "job")[1],
    threads = chosen_threads(threads),
    hosts = stats::setNames(size, this_host()),
    slots = rep(list(list()), size)
  ))
  collect_abandoned()
  if (workers$kind == "cluster") {
    workers$hosts <- c(table(unlist(ask_all(workers, "greet_caller"))))
  }
  workers
}

#' Stop what still runs, or else have the workers free their copies of the data
#'
#' @param workers An environment from [open_workers()].
#' @noRd
close_workers <- function(workers) {
  running <- Filter(Negate(is.null), lapply(workers$slots, `[[`, "future"))
  if (length(running) > 0) {
    abandon(workers, running)
  } else if (workers$kind == "cluster") {
    # The work is done, so a worker that is lost now costs nothing.
    tryCatch(ask_all(workers, "greet_caller"), featsemble_error_worker = function(error) NULL)
  }
}

#' @inheritParams close_workers
#' @param futures A list of futures whose values are no longer wanted.
#' @noRd
abandon <- function(workers, futures) {
  if (workers$kind != "job") {
    this_process$abandoned <- c(this_process$abandoned, futures)
    this_process$abandoned_plan <- future::plan()
  }
  # Older versions of future cannot stop one; it then ends with its batch.
  if ("cancel" %in% getNamespaceExports("future")) {
    try(getExportedValue("future", "cancel")(futures), silent = TRUE)
  }
}

#' A worker counts as busy until its future has been collected
#'
#' @noRd
collect_abandoned <- function() {
  # To collect one of an earlier plan, future may close a connection whose number is in use again.
  if (!identical(this_process$abandoned_plan, future::plan())) {
    this_process$abandoned <- NULL
  }
  for (future in this_process$abandoned) {
    try(future::value(future, stdout = FALSE, signal = FALSE), silent = TRUE)
    this_process$abandoned <- this_process$abandoned[-1]
  }
}

#' Have each worker of a cluster call a function once
#'
#' A worker takes no second future before its first is collected, so each gets one.
#'
#' @inheritParams close_workers
#' @param name A string: a function of this package.
#' @param ... Its arguments.
#' @return A list of its values.
#' @noRd
ask_all <- function(workers, name, ...) {
  futures <- list()
  on.exit(if (length(futures) > 0) abandon(workers, futures))
  for (i in seq_len(max(future::nbrOfFreeWorkers(), 1))) {
    futures[[i]] <- unless_lost(send_order(name, ...))
  }
  replies <- lapply(futures, function(future) catch_loss(receive_reply(future)))
  futures <- list()
  lapply(replies, unless_lost)
}

#' @inheritParams ask_all
#' @return A future.
#' @noRd
send_order <- function(name, ...) {
  # The arguments ride in the expression, since future caps the size of globals against mistakes.
  parcel <- list2env(list(arguments = list(...)), parent = emptyenv())
  # This runs where the package may be absent, so it needs only base R.
  code <- bquote({
    version <- tryCatch(getNamespaceVersion("featsemble")[[1]], error = function(error) NA)
    list(
      version = version,
      host = Sys.info()[["nodename"]],
      value = if (identical(version, .(own_version()))) {
        get("serve_order", asNamespace("featsemble"))(.(name), .(parcel))
      }
    )
  })
  state <- random_state()
  on.exit(restore_random_state(state))
  future::future(
    code,
    envir = new.env(parent = globalenv()), substitute = FALSE, globals = FALSE, label = "featsemble"
  )
}

#' Wait for a future, and pass on its output, messages, warnings and errors
#'
#' @param future A future from [send_order()].
#' @noRd
receive_reply <- function(future) {
  reply <- future::value(future)
  if (!identical(reply$version, own_version())) {
    fail("version", c(
      if (is.na(reply$version)) {
        "The worker on {reply$host} cannot load featsemble."
      } else {
        "The worker on {reply$host} has featsemble {reply$version}."
      },
      i = "Install version {own_version()} there, and start the workers again."
    ))
  }
  if (inherits(reply$value, "interrupt")) {
    stop(future::FutureError("The worker was interrupted."))
  }
  reply$value
}

#' @param code An expression that uses futures.
#' @return Its value, or the condition that tells of a dead or unreachable worker.
#' @noRd
catch_loss <- function(code) {
  tryCatch(code, FutureError = identity)
}

#' @param value Any object.
#' @noRd
is_loss <- function(value) {
  inherits(value, "FutureError")
}

#' @inheritParams catch_loss
#' @noRd
unless_lost <- function(code) {
  value <- catch_loss(code)
  if (is_loss(value)) {
    fail("worker", parent = simpleError(conditionMessage(value)), c(
      "A worker died or could not be reached, and no other could do its work.",
      i = "It may have run out of memory or time. Start new workers with `future::plan()`.",
      i = "A study with a `checkpoint` resumes from what was finished."
    ))
  }
  value
}

#' @noRd
this_host <- function() {
  Sys.info()[["nodename"]]
}
