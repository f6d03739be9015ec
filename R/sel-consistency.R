#' Choose features that tell the classes apart together
#'
#' A subset's inconsistency rate is the share of rows that are outside the majority class of their
#' pattern of values. It judges features together, so these selectors can keep an interaction that
#' no single feature shows, and they drop redundant features. With few rows, a handful of noise
#' features can also tell all rows apart, so they suit data with many more rows than features. Both
#' choose a subset, and need no `keep`. A feature's score is its symmetrical uncertainty with the
#' class, as in [sel_sym_uncertainty()].
#'
#' * `sel_consistency()` seeks a small subset with the rate of all features. It searches forward
#'   and best-first, adds what is still needed if that stalls, and last removes what is not. The
#'   result always has that rate, and loses it without any one feature. For \eqn{k} features kept,
#'   the cost is proportional to \eqn{knp}.
#' * `sel_interact()` starts from all features, visits them from the lowest score to the highest,
#'   and removes each one whose loss raises the rate by at most `delta`. The cost is proportional to
#'   \eqn{np}.
#'
#' The MDL rule leaves a numeric feature uncut unless it matters alone. So to find interactions
#' among numeric features, use `discretize = "frequency"` with few `bins`. `sel_interact()` always
#' cuts a feature that has just two values.
#'
#' @section Factors and missing cells:
#' A factor's levels are its bins. In a pattern, a missing cell is one more level.
#'
#' @param delta A number from 0 to 1: the rise in the inconsistency rate that is tolerated.
#' @inheritParams sel_cfs
#' @inherit sel_info_gain return
#' @references Liu H, Setiono R (1996). A probabilistic approach to feature selection: a filter
#'   solution. *ICML*, 319-327.
#'
#'   Zhao Z, Liu H (2007). Searching for interacting features. *IJCAI*, 1156-1161.
#' @family selectors
#' @examples
#' # The class is an exclusive or, which no feature shows alone.
#' x <- expand.grid(a = 0:1, b = 0:1, c = 0:1, d = 0:1)
#' select_features(x, xor(x$a, x$b), method = "interact")
#' @export
sel_consistency <- function(discretize = "mdl", bins = 10, patience = 5) {
  new_discrete_selector(
    "consistency",
    discretize,
    bins,
    patience = check_count(patience, max = 1000)
  )
}

#' @rdname sel_consistency
#' @export
sel_interact <- function(discretize = "mdl", bins = 10, delta = 1e-4) {
  new_discrete_selector("interact", discretize, bins, delta = check_number(delta, 0, 1))
}
