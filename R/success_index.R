#' Score a selection against the known truth
#'
#' The index of success is \deqn{100 (R_s / R_t - \alpha I_s / I_t), \quad
#' \alpha = \min(1/2, R_t / I_t),} where \eqn{R_s} of the \eqn{R_t} relevant features and \eqn{I_s}
#' of the \eqn{I_t} others are selected. It is 100 for the relevant features alone, and missing one
#' of them costs more than taking one too many.
#'
#' A redundant feature counts as relevant when it stands in for one that was not selected: a copy
#' for its original, any gene for its group, a linear combination for one of Madelon's five.
#' Otherwise it adds to \eqn{I_s}, as an irrelevant feature does.
#'
#' @param selected A character vector of feature names, or a fit from [select_features()].
#' @param dataset The dataset from [simulate_dataset()] that they were selected from.
#' @return A data frame of one row: the numbers of `relevant`, `redundant` and `irrelevant`
#'   features selected, and the index, `success`.
#' @family datasets
#' @examples
#' parity <- simulate_dataset("parity3+3")
#' success_index(c("f1", "f2", "f6"), parity)
#' success_index(c("f1", "f4", "f12"), parity)
#' @export
success_index <- function(selected, dataset) {
  if (inherits(selected, "featsemble_fit")) {
    selected <- selected_features(selected)
  }
  if (!is.character(selected)) {
    fail("argument", "`selected` must be feature names or a fit, not {describe(selected)}.")
  }
  if (is.null(check_dataset(dataset)$pools)) {
    fail("argument", "`dataset` must come from `simulate_dataset()`, which knows what is relevant.")
  }
  selected <- unique(selected)
  column_positions(selected, colnames(dataset$x), "selected", "feature")

  in_pools <- function(names) vapply(dataset$pools, function(pool) sum(pool %in% names), 0L)
  taken <- in_pools(selected)
  relevant <- sum(pmin(taken, in_pools(dataset$relevant)))
  all_relevant <- length(dataset$relevant)
  all_others <- ncol(dataset$x) - all_relevant
  alpha <- min(1 / 2, all_relevant / all_others)
  penalty <- alpha * (length(selected) - relevant) / max(1, all_others)
  data.frame(
    relevant = relevant, redundant = sum(taken) - relevant,
    irrelevant = length(selected) - sum(taken), success = 100 * (relevant / all_relevant - penalty)
  )
}
