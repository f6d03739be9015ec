#' @param problem A list from [prepare_problem()].
#' @inheritParams select_features
#' @param seed A number from [draw_seed()].
#' @param classifiers A list of those that are to be trained next, for the check of the job's size.
#' @noRd
run_selection <- function(problem, method, keep, threads, seed = draw_seed(),
                          classifiers = list()) {
  method <- as_spec(method, "selector")
  keep <- as_keep(keep %||% default_keep(method))
  method <- prepare_method(method, list(keep), problem)
  check_job_size(problem, list(method), list(keep), classifiers, threads)
  run <- start_run(problem, threads, "Selecting features")
  force(seed)
  workers <- if (is_ensemble(method)) open_workers(threads)
  if (!is.null(workers)) {
    on.exit(close_workers(workers), add = TRUE)
    run$send_members <- member_sender(workers, problem, seed)
    # Each round of members shows a bar of its own.
    run$report <- function(done) NULL
  }
  outcome <- cpp_select(problem, method, keep, seed, custom_callers(problem), run)
  new_fit(outcome, problem, method, keep)
}

#' Make the function through which the core has members run on workers
#'
#' One fit may call it many times, as for the folds of [keep_cv()]. The data are packed once.
#'
#' @param workers An environment from [open_workers()].
#' @inheritParams run_selection
#' @return A function of the core's `task`, the positions of the `members` to run, and the
#'   specifications that hold R `functions`. It returns those members' results.
#' @noRd
member_sender <- function(workers, problem, seed) {
  cargo <- NULL
  function(task, members, functions) {
    cargo <<- cargo %||% pack_cargo(
      list(problem = problem, functions = functions, seed = seed),
      functions,
      problem$x
    )
    errand <- new_errand("run_sent_members", members, cargo, task)
    results <- run_errands(workers, list(errand), "Selecting features")[[1]]
    results$values[order(results$units)]
  }
}

#' What a worker does for an ensemble
#'
#' @param members An integer vector of positions in the ensemble.
#' @param data The list that [member_sender()] packed.
#' @param task A list from the core: the ensemble, its sample and its replicate.
#' @param threads A whole number.
#' @return A list with the result of each.
#' @noRd
run_sent_members <- function(members, data, task, threads) {
  run <- start_run(data$problem, threads, report = function(done) NULL)
  callers <- custom_callers(data$problem)
  cpp_members(data$problem, task, members, data$functions, data$seed, callers, run)
}
