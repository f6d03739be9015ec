#' Rank features by minimum redundancy and maximum relevance
#'
#' mRMR starts from the feature with the most information about the class \eqn{Y}. Each step then
#' adds the feature \eqn{f} with the largest
#' \deqn{I(f;Y) - \frac{1}{|S|} \sum_{s \in S} I(f;s),}
#' where \eqn{S} holds those already chosen, and any in `always`. It suits data with many
#' correlated features, such as genes, where the top of a univariate ranking says one thing many
#' times.
#'
#' The search fills `depth` places, and a feature's score is the criterion when it was added, so
#' scores need not fall with rank. The other features follow by \eqn{I(f;Y)}, which is then their
#' score. A feature with a single bin is never searched, since its score of 0 would beat useful
#' features that are somewhat redundant. The cost is at most proportional to `depth` \eqn{\times np}.
#'
#' The default of three bins is that of the method's authors. `"mdl"` leaves weak features with a
#' single bin.
#'
#' @section Factors and missing cells:
#' A factor's levels are its bins. In the table of any two variables, the missing cells of one are
#' shared among its bins by their observed frequency, and rows that miss both among the cells.
#'
#' @param depth A whole number: how many places to search. When the selector is used alone with a
#'   larger `keep`, it searches that deep.
#' @inheritParams sel_info_gain
#' @inherit sel_info_gain return
#' @references Peng H, Long F, Ding C (2005). Feature selection based on mutual information:
#'   criteria of max-dependency, max-relevance, and min-redundancy. *IEEE TPAMI* 27, 1226-1238.
#' @family selectors
#' @examples
#' select_features(Species ~ ., iris, method = "mrmr")
#' @export
sel_mrmr <- function(discretize = "sd", bins = 10, depth = 50) {
  new_discrete_selector("mrmr", discretize, bins, depth = check_count(depth))
}
