max_resamples <- 1e5

#' Resample the rows for an ensemble's members
#'
#' `split_subsample()` draws rows without replacement, and `split_bootstrap()` with it. Prefer
#' subsamples: copies of a row look like evidence to many methods.
#'
#' In a bootstrap sample, counts and moments treat copies as rows. Discretisation, neighbour
#' searches and inner resampling treat them as one row.
#'
#' When the data have a `group`, whole subjects are drawn, and a subject's stratum is its commonest
#' class.
#'
#' @param times A whole number up to 100,000: how many samples to draw.
#' @param fraction A number above 0 and at most 1: the share of rows in each sample. Each stratum
#'   keeps at least one.
#' @param stratify A logical flag: draw within each class, so that every sample has the classes in
#'   their proportions?
#' @return A split, for [ensemble()].
#' @examples
#' set.seed(1)
#' bagged <- ensemble("relieff", resampling = split_subsample(20))
#' select_features(Species ~ ., iris, method = bagged)
#' @export
split_subsample <- function(times = 25, fraction = 0.7, stratify = TRUE) {
  new_spec(
    "split", "subsample",
    times = check_count(times, max = max_resamples),
    fraction = check_number(fraction, above = 0, max = 1),
    stratify = check_flag(stratify)
  )
}

#' @rdname split_subsample
#' @export
split_bootstrap <- function(times = 25, stratify = TRUE) {
  new_spec(
    "split", "bootstrap",
    times = check_count(times, max = max_resamples),
    stratify = check_flag(stratify)
  )
}
