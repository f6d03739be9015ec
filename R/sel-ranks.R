#' Rank features by the Kruskal-Wallis statistic or the AUC
#'
#' These score each feature alone, by the order of its values. Unlike [sel_anova()], they do not
#' mind outliers, skew or a monotone transformation. They miss interactions and redundancy.
#'
#' * `sel_kruskal()`: the statistic of [stats::kruskal.test()], corrected for ties. With mean ranks
#'   \eqn{\bar r_c} in classes of \eqn{n_c} rows,
#'   \deqn{H = (n - 1) \sum_c n_c (\bar r_c - \bar r)^2 / \sum_i (r_i - \bar r)^2.}
#'   The cost is proportional to \eqn{np}.
#' * `sel_auc()`: the area under the ROC curve in its better direction, \eqn{\max(A, 1 - A)}, so
#'   from 0.5 to 1. With several classes, it is the mean over all pairs of them, and every class
#'   counts alike whatever its size. The cost is proportional to classes \eqn{\times np}, for up to
#'   1,000 classes.
#'
#' @section Factors and missing cells:
#' Each feature is scored on the rows where it is known. A factor with two levels is scored as its
#' indicator. With \eqn{L} levels, \eqn{H = \chi^2 (n - 1) / (n (L - 1))}, and for the AUC the
#' levels are put in the order that best separates each pair of classes, which flatters many levels.
#'
#' @inherit sel_info_gain return
#' @references Kruskal WH, Wallis WA (1952). Use of ranks in one-criterion variance analysis. *JASA*
#'   47, 583-621.
#'
#'   Hand DJ, Till RJ (2001). A simple generalisation of the area under the ROC curve for multiple
#'   class classification problems. *Machine Learning* 45, 171-186.
#' @family selectors
#' @examples
#' select_features(am ~ ., mtcars, method = "kruskal")
#' select_features(am ~ ., mtcars, method = "auc", keep = keep_above(0.9))
#' @export
sel_kruskal <- function() {
  new_spec("selector", "kruskal")
}

#' @rdname sel_kruskal
#' @export
sel_auc <- function() {
  new_spec("selector", "auc")
}
