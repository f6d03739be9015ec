#' Rank features by the ANOVA F statistic
#'
#' Scores each feature alone by the one-way \eqn{F} statistic: the mean square between classes over
#' the mean square within them. With two classes this is the square of Student's \eqn{t}. It is the
#' quickest selector, at a cost proportional to \eqn{np}, and suits features whose class means
#' differ. It misses differences in spread, and interactions.
#'
#' A feature that differs between classes and not at all within them scores `Inf`. A constant one
#' scores 0.
#'
#' @section Factors and missing cells:
#' Each feature is scored on the rows where it is known. A factor gets Pillai's approximate \eqn{F}
#' for its indicator columns, as [stats::manova()] gives it. For two levels that is the ordinary
#' \eqn{F} of the indicator.
#'
#' @inherit sel_info_gain return
#' @references Fisher RA (1925). *Statistical Methods for Research Workers*. Oliver and Boyd.
#' @family selectors
#' @examples
#' select_features(Species ~ ., iris, method = "anova")
#' @export
sel_anova <- function() {
  new_spec("selector", "anova")
}
