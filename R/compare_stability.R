#' Test whether two methods are equally stable
#'
#' Tests the difference between two values of Nogueira's stability, from [selection_stability()].
#' Each of the \eqn{M} selections has an influence \eqn{\phi_i} on its method's value, whose
#' variance is \eqn{4 \sum_i (\phi_i - \bar\phi)^2 / M^2}.
#'
#' In a study both methods saw the same training sets, so the test is paired: a t-test on the
#' differences of influence, with \eqn{M - 1} degrees of freedom. Otherwise the two variances are
#' added, and the statistic is taken as normal, as in the paper; that needs some 20 selections or
#' more. Influences that do not vary give an infinite statistic. The p-value is then that of the
#' sign test, not 0.
#'
#' The test is conditional on the data set: it says whether more resamples of these rows would keep
#' the difference, not whether new data would. Leave-one-out is refused.
#'
#' @param x A study from [evaluate_methods()]; or one method's selections, as an ensemble's fit, a
#'   list of fits or a list of vectors of features.
#' @param methods Two strings: the study's methods to compare, if it has more.
#' @param dataset,keep Strings: which of the study's to use, where it has several. `keep` may also
#'   be a number or a threshold.
#' @param y The other method's selections.
#' @param n_features A whole number: for lists of features, how many there were to choose from.
#' @param paired A logical flag: do `x` and `y` come from the same samples, in the same order?
#' @inheritParams compare_corrected_t
#' @param ... Not used.
#' @return An `htest`, two-sided, with `as.data.frame()` and `tidy()` methods. The `estimate` is the
#'   first method's stability less the second's, and `stability` holds the two.
#' @references Nogueira S, Sechidis K, Brown G (2018). On the stability of feature selection
#'   algorithms. *JMLR* 18(174), 1-54.
#' @family comparisons
#' @examples
#' set.seed(1)
#' study <- evaluate_methods(
#'   as_dataset(mtcars, "am"), c("anova", "relieff"), "knn",
#'   keep = 3, resampling = split_subsample(30)
#' )
#' compare_stability(study)
#' @export
compare_stability <- function(x, ...) {
  UseMethod("compare_stability")
}

#' @rdname compare_stability
#' @export
compare_stability.featsemble_study <- function(x, methods = NULL, dataset = NULL, keep = NULL,
                                               alpha = 0.05, ...) {
  check_no_dots(...)
  refuse_loo(x)
  part <- x$datasets[[choose_setting(names(x$datasets), dataset, "dataset")]]
  methods <- methods %||% names(x$methods)
  if (!is.character(methods) || length(methods) != 2 || anyDuplicated(methods)) {
    fail("argument", "`methods` must name two of {quote_names(names(x$methods), 20)}.")
  }
  labels <- study_selections(x)
  pair <- lapply(methods, function(method) {
    own <- labels$method == check_choice(method, names(x$methods), "methods")
    row <- which(own & labels$keep == choose_setting(labels$keep[own], keep, "keep"))
    selections <- selections_in_study(part, row)
    if (selections$count == 0) {
      fail("failure", "{quote_names(method)} failed in some splits; see the study's `$failures`.")
    }
    selections
  })
  stability_test(stats::setNames(pair, methods), paired = TRUE, check_alpha(alpha))
}

#' @rdname compare_stability
#' @export
compare_stability.default <- function(x, y, n_features = NULL, paired = FALSE, alpha = 0.05, ...) {
  check_no_dots(...)
  if (missing(y) || inherits(y, "featsemble_study")) {
    fail("argument", "Give one study, or two methods' selections as `x` and `y`.")
  }
  names <- c(rlang::as_label(substitute(x)), rlang::as_label(substitute(y)))
  pair <- Map(as_selections, list(x, y), "nogueira", list(n_features), c("x", "y"))
  counts <- vapply(pair, `[[`, 0, "count")
  if (check_flag(paired) && counts[1] != counts[2]) {
    fail("shape", "{counts[1]} selections cannot be paired with {counts[2]}.")
  }
  stability_test(stats::setNames(pair, names), paired, check_alpha(alpha))
}

#' @param pair A named list of two lists from [new_selections()].
#' @inheritParams compare_stability
#' @noRd
stability_test <- function(pair, paired, alpha) {
  values <- Map(testable_nogueira, pair, names(pair))
  stability <- vapply(values, `[[`, 0, "estimate")
  first <- values[[1]]$influence
  second <- values[[2]]$influence
  count <- min(length(first), length(second))
  df <- if (paired) count - 1 else Inf
  variance <- if (paired) sum((first - second)^2) * count / df else sum(first^2, second^2)
  # Anything smaller is rounding.
  settle <- function(value) if (abs(value) > 1e-12) value else 0
  error <- settle(sqrt(variance))
  difference <- settle(stability[[1]] - stability[[2]])
  statistic <- signal_ratio(difference, error)
  margin <- if (error > 0) stats::qt(1 - alpha / 2, df) * error else NA
  new_test(
    paste(if (paired) "Paired" else "Two-sample", "test of Nogueira's stability"),
    difference_text("stability", names(pair)),
    stats::setNames(statistic, if (paired) "t" else "z"),
    if (is.finite(statistic)) 2 * stats::pt(-abs(statistic), df) else sign_test_p(0, count),
    parameter = if (paired) c(df = df),
    estimate = c(difference = difference),
    conf.int = structure(difference + c(-1, 1) * margin, conf.level = 1 - alpha),
    stderr = error,
    stability = stability
  )
}

#' @param selections A list from [new_selections()].
#' @param name A string: the method's.
#' @noRd
testable_nogueira <- function(selections, name) {
  if (selections$count < 3) {
    fail("shape", "The test needs at least 3 selections; `{name}` has {selections$count}.")
  }
  value <- nogueira(selections)
  if (is.na(value$estimate)) {
    fail("data", "`{name}` always selects everything or always nothing, so it has no stability.")
  }
  value
}
