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
#' features that are somewhat redundant. The cost is at most proportional to `depth` \eqn{\times
#' np}.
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

#' Rank features by joint or conditional mutual information
#'
#' Like [sel_mrmr()], these start from the feature with the most information about the class
#' \eqn{Y}, and add one at a time. But they judge a candidate \eqn{f} by what it tells about the
#' class *together with* each feature \eqn{s} already chosen. So they pass over redundant features,
#' and find one that matters only beside a chosen one. Each step maximises:
#'
#' * `sel_jmi()`: \eqn{\sum_s I(f,s;Y)}. A good first choice among the four.
#' * `sel_disr()`: \eqn{\sum_s I(f,s;Y) / H(f,s,Y)}, which does not favour many levels.
#' * `sel_jmim()`: \eqn{\min_s I(f,s;Y)}.
#' * `sel_cmim()`: the least of \eqn{I(f;Y)} and each \eqn{I(f;Y \mid s)}. It is the strictest on
#'   redundancy, and the quickest.
#'
#' Given the same factors, they pick praznik's features, up to ties. Scores are in bits. `depth`,
#' scores and features with a single bin are as for [sel_mrmr()]; the sums grow down the ranking.
#' The cost is at most proportional to `depth` \eqn{\times np}.
#'
#' @section Factors and missing cells:
#' A factor's levels are its bins. The terms use \eqn{I(f,s;Y) = I(s;Y) + I(f;Y \mid s)}. In the
#' second part, the rows that miss \eqn{s} are one more stratum, and within each stratum the missing
#' cells of \eqn{f} are shared among its bins by their observed frequency.
#'
#' @inheritParams sel_mrmr
#' @inherit sel_info_gain return
#' @references Yang HH, Moody J (1999). Data visualization and feature selection: new algorithms for
#'   nongaussian data. *NIPS*, 687-693.
#'
#'   Meyer PE, Bontempi G (2006). On the use of variable complementarity for feature selection in
#'   cancer classification. *EvoWorkshops*, 91-102.
#'
#'   Bennasar M, Hicks Y, Setchi R (2015). Feature selection using joint mutual information
#'   maximisation. *Expert Systems with Applications* 42, 8520-8532.
#'
#'   Fleuret F (2004). Fast binary feature selection with conditional mutual information. *JMLR* 5,
#'   1531-1555.
#' @family selectors
#' @examples
#' select_features(am ~ ., mtcars, method = "jmi")
#' @export
sel_jmi <- function(discretize = "sd", bins = 10, depth = 50) {
  new_discrete_selector("jmi", discretize, bins, depth = check_count(depth))
}

#' @rdname sel_jmi
#' @export
sel_disr <- function(discretize = "sd", bins = 10, depth = 50) {
  new_discrete_selector("disr", discretize, bins, depth = check_count(depth))
}

#' @rdname sel_jmi
#' @export
sel_jmim <- function(discretize = "sd", bins = 10, depth = 50) {
  new_discrete_selector("jmim", discretize, bins, depth = check_count(depth))
}

#' @rdname sel_jmi
#' @export
sel_cmim <- function(discretize = "sd", bins = 10, depth = 50) {
  new_discrete_selector("cmim", discretize, bins, depth = check_count(depth))
}
