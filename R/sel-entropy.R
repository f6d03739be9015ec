#' Rank features by entropy or chi-squared
#'
#' These score each feature \eqn{X} alone, from its table against the class \eqn{Y}. They are
#' quick, and see effects of any shape, but neither interactions nor redundancy. Information is in
#' bits.
#'
#' * `sel_info_gain()`: \eqn{I(X;Y) = H(Y) - H(Y \mid X)}. It favours features with many levels.
#' * `sel_gain_ratio()`: \eqn{I(X;Y) / H(X)}, which corrects for that.
#' * `sel_sym_uncertainty()`: \eqn{2 I(X;Y) / (H(X) + H(Y))}, from 0 to 1.
#' * `sel_chi_squared()`: Pearson's statistic, without Yates's correction.
#'
#' The defaults give the scores of Weka's attribute evaluators. The cost is proportional to
#' \eqn{np} for \eqn{n} rows and \eqn{p} features.
#'
#' @section Factors and missing cells:
#' A factor's levels are its bins. Each class's missing cells are shared among the feature's bins
#' by their observed frequency, so gaps dilute a score and never touch another feature's.
#'
#' @section Discretisation:
#' Cuts come from the feature's known cells in the rows that the selector is given, and copies of a
#' row in a bootstrap sample count once. A value on a cut belongs to the bin below. A feature
#' without a cut scores 0.
#'
#' * `"mdl"`: Fayyad and Irani's recursive rule, which cuts where class entropy falls most, for as
#'   long as the gain pays for describing the cut. As in Weka, naming a cut costs \eqn{\log_2} of
#'   the number of gaps between distinct values.
#' * `"mdl_original"`: the same with the paper's cost \eqn{\log_2(n - 1)}, as in FSelectorRcpp. It
#'   accepts fewer cuts where values repeat.
#' * `"width"`: `bins` bins of equal width.
#' * `"frequency"`: cuts at the `bins`-quantiles, as [stats::quantile()] defines them by default.
#'   Cuts that coincide merge, and one on the largest value moves to just below it.
#' * `"sd"`: three bins, cut at the mean \eqn{\pm} half the standard deviation.
#'
#' @param discretize A string: how numeric features are cut into bins. See "Discretisation" in
#'   [sel_info_gain()].
#' @param bins A whole number from 2 to 1,000: the number of bins for `"width"` and `"frequency"`.
#' @return A selector, for [select_features()] or [ensemble()].
#' @references Quinlan JR (1986). Induction of decision trees. *Machine Learning* 1, 81-106.
#'
#'   Fayyad UM, Irani KB (1993). Multi-interval discretization of continuous-valued attributes for
#'   classification learning. *IJCAI*, 1022-1027.
#' @family selectors
#' @examples
#' select_features(Species ~ ., iris, method = "info_gain")
#' select_features(Species ~ ., iris, method = sel_chi_squared("frequency", bins = 5))
#' @export
sel_info_gain <- function(discretize = "mdl", bins = 10) {
  new_discrete_selector("info_gain", discretize, bins)
}

#' @rdname sel_info_gain
#' @export
sel_gain_ratio <- function(discretize = "mdl", bins = 10) {
  new_discrete_selector("gain_ratio", discretize, bins)
}

#' @rdname sel_info_gain
#' @export
sel_sym_uncertainty <- function(discretize = "mdl", bins = 10) {
  new_discrete_selector("sym_uncertainty", discretize, bins)
}

#' @rdname sel_info_gain
#' @export
sel_chi_squared <- function(discretize = "mdl", bins = 10) {
  new_discrete_selector("chi_squared", discretize, bins)
}

#' Make a selector that discretises
#'
#' @param name A string: its name in the registry.
#' @inheritParams sel_info_gain
#' @param ... Its other settings.
#' @param .arg A string: what to call `discretize` in messages.
#' @noRd
new_discrete_selector <- function(name, discretize, bins, ..., .arg = "discretize") {
  check_choice(discretize, c("mdl", "mdl_original", "width", "frequency", "sd"), .arg)
  given <- !identical(bins, 10)
  bins <- check_count(bins, min = 2, max = 1000, arg = "bins")
  if (!discretize %in% c("width", "frequency")) {
    if (given) {
      tell("unused", '`bins` is not used: it applies to `{(.arg)} = "width"` or `"frequency"`.')
    }
    bins <- NULL
  }
  new_spec("selector", name, discretize = discretize, bins = bins, ...)
}
