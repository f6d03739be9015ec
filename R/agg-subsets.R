#' Combine members' subsets
#'
#' Each member votes for the features in its subset. Rankers are first cut by the ensemble's
#' `member_keep`. The result is itself a subset, so it needs no `keep`, and a feature's score is its
#' number of votes. If no feature has enough votes, the printed fit says how far they fell short.
#'
#' * `agg_union()`: features with any vote. It loses little, and keeps many.
#' * `agg_intersection()`: features with every member's vote. It is often empty.
#' * `agg_vote()`: features with at least `votes`.
#'
#' @param votes A whole number of members, a share of them below 1, or `NULL` for more than half.
#' @inherit agg_reciprocal return
#' @family combiners
#' @examples
#' filters <- c("cfs", "consistency", "interact", "info_gain", "relieff")
#' select_features(am ~ ., mtcars, ensemble(filters, combine = agg_vote(), member_keep = 3))
#' @export
agg_union <- function() {
  new_spec("combiner", "union")
}

#' @rdname agg_union
#' @export
agg_intersection <- function() {
  new_spec("combiner", "intersection")
}

#' @rdname agg_union
#' @export
agg_vote <- function(votes = NULL) {
  if (!is.null(votes) && check_number(votes, above = 0) >= 1) {
    check_count(votes)
  }
  new_spec("combiner", "vote", votes = if (!is.null(votes)) as.double(votes))
}
