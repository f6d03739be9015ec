#' Choose the number of features by cross-validation
#'
#' Splits the training rows into folds, runs the selector afresh in each, and measures a
#' classifier's accuracy with the top features at each of several sizes. The ranking on all the
#' training rows is then cut at the size that did best. So it costs `folds` more runs of the
#' selector. Folds keep groups whole.
#'
#' The accuracies are in the fit's `sizes`. The best of them is flattered by the choice; to estimate
#' accuracy, use this threshold inside [evaluate_methods()].
#'
#' @param sizes A vector of whole numbers of features to try. Those above the number of features
#'   stand for all of them.
#' @param one_se A logical flag: take the smallest size whose accuracy is within one standard error
#'   of the best, instead of the best?
#' @inheritParams sel_wrapper
#' @return A threshold, for the `keep` of [select_features()], [fit_classifier()] or
#'   [evaluate_methods()].
#' @references Breiman L, Friedman JH, Olshen RA, Stone CJ (1984). *Classification and Regression
#'   Trees*. Wadsworth.
#' @examples
#' set.seed(1)
#' fit <- select_features(am ~ ., mtcars, "relieff", keep = keep_cv())
#' selected_features(fit)
#' fit$sizes
#' @export
keep_cv <- function(classifier = "knn", sizes = c(1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100),
                    folds = 5, one_se = TRUE, balanced = TRUE) {
  if (!is.numeric(sizes) || length(sizes) == 0) {
    fail("argument", "`sizes` must be whole numbers of features, not {describe(sizes)}.")
  }
  new_spec(
    "threshold", "cv",
    classifier = as_spec(classifier, "classifier"),
    sizes = I(sort(unique(vapply(sizes, check_count, 0L, arg = "sizes", USE.NAMES = FALSE)))),
    folds = check_count(folds, min = 2, max = 100),
    one_se = check_flag(one_se),
    balanced = check_flag(balanced)
  )
}
