#' Combine members' rankings
#'
#' Each summarises the ranks \eqn{r_1, \dots, r_M} that an ensemble's members gave a feature. The
#' summary is the feature's score.
#'
#' * `agg_reciprocal()`: the mean of \eqn{1 / (\mathrm{offset} + r)}; higher is better. It attends
#'   to the top of each list, and hardly minds whether a member put a feature 500th or 5,000th.
#' * `agg_min()`: the best rank. One member's enthusiasm is enough.
#' * `agg_median()`: the median rank, which a few odd members cannot move.
#' * `agg_mean()`: the mean rank, or Borda count. One member's rejection is enough.
#' * `agg_geometric()`: the geometric mean rank, between the mean and the minimum.
#'
#' The last four are ranks, so lower is better.
#'
#' @param offset A number of at least 0. The smaller it is, the more the first places count.
#' @return A combiner, for [ensemble()].
#' @references Cormack GV, Clarke CLA, Büttcher S (2009). Reciprocal rank fusion outperforms
#'   Condorcet and individual rank learning methods. *SIGIR*, 758-759.
#' @family combiners
#' @examples
#' select_features(Species ~ ., iris, method = ensemble(combine = agg_median()))
#' @export
agg_reciprocal <- function(offset = 5) {
  new_spec("combiner", "reciprocal", offset = check_number(offset, min = 0))
}

#' @rdname agg_reciprocal
#' @export
agg_min <- function() {
  new_spec("combiner", "min")
}

#' @rdname agg_reciprocal
#' @export
agg_median <- function() {
  new_spec("combiner", "median")
}

#' @rdname agg_reciprocal
#' @export
agg_mean <- function() {
  new_spec("combiner", "mean")
}

#' @rdname agg_reciprocal
#' @export
agg_geometric <- function() {
  new_spec("combiner", "geometric")
}
