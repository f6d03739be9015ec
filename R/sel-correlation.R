#' Choose features that go with the class and not with each other
#'
#' Both measure association by symmetrical uncertainty, \eqn{SU(X,Y) = 2 I(X;Y) / (H(X) + H(Y))},
#' and choose a subset, so they need no `keep`. They drop redundant features, and miss those that
#' matter only in an interaction. A feature's score is its \eqn{SU} with the class.
#'
#' * `sel_cfs()`, correlation-based feature selection, seeks the \eqn{k} features with the largest
#'   merit \deqn{k \bar r_{cf} / \sqrt{k + k (k - 1) \bar r_{ff}},} where the \eqn{\bar r} are their
#'   mean \eqn{SU} with the class and with each other. The search is forward and best-first.
#' * `sel_fcbf()`, the fast correlation-based filter, goes down the features by \eqn{SU} with the
#'   class. Each survivor \eqn{f} removes every later \eqn{g} with \eqn{SU(f,g) \ge SU(g,Y)}.
#'
#' Both start from the features in `always`. For \eqn{k} features kept, time is proportional to
#' \eqn{knp}; no table of all pairs of features is made.
#'
#' @inheritSection sel_mrmr Factors and missing cells
#' @param patience A whole number up to 1,000: the search ends after extending this many subsets in
#'   a row without finding a better one.
#' @param locally_predictive A logical flag: afterwards, add each feature that goes with the class
#'   more than with any chosen feature? Weka does so by default.
#' @param threshold A number from 0 to 1 that a feature's \eqn{SU} with the class must exceed.
#' @inheritParams sel_info_gain
#' @inherit sel_info_gain return
#' @references Hall MA (1999). *Correlation-based Feature Selection for Machine Learning*. PhD
#'   thesis, University of Waikato.
#'
#'   Yu L, Liu H (2003). Feature selection for high-dimensional data: a fast correlation-based
#'   filter solution. *ICML*, 856-863.
#' @family selectors
#' @examples
#' select_features(Species ~ ., iris, method = "cfs")
#' select_features(am ~ ., mtcars, method = "fcbf")
#' @export
sel_cfs <- function(discretize = "mdl", bins = 10, patience = 5, locally_predictive = FALSE) {
  new_discrete_selector(
    "cfs", discretize, bins,
    patience = check_count(patience, max = 1000),
    locally_predictive = check_flag(locally_predictive)
  )
}

#' @rdname sel_cfs
#' @export
sel_fcbf <- function(discretize = "mdl", bins = 10, threshold = 0) {
  new_discrete_selector("fcbf", discretize, bins, threshold = check_number(threshold, 0, 1))
}
