#' Find which methods differ over several data sets
#'
#' Tests pairs of methods, allowing for the number of pairs. `plot()` draws the critical difference
#' diagram. The pairs are tested whatever Friedman's test finds; if it does not reject, the printed
#' result and the caption say so.
#'
#' * `"nemenyi"` tests all pairs, and `"bonferroni_dunn"` each method against a `control`. With
#'   \eqn{N} data sets and \eqn{k} methods, both use the difference in mean ranks divided by
#'   \eqn{\sqrt{k(k + 1) / (6N)}}. With an `adjust`, the normal p-values of that ratio are adjusted
#'   stepwise, which has more power but no single critical difference.
#' * `"wilcoxon"` runs [compare_wilcoxon()] on each pair, with Holm's adjustment by default. Mean
#'   ranks depend on which other methods take part; this test's unadjusted p-values do not.
#'
#' Holm's adjustment is always valid. Shaffer's and Bergmann and Hommel's add power for all pairs by
#' using the fact that equality is transitive; the latter takes at most 10 methods. Hochberg's and
#' Hommel's assume that the tests are not negatively related. Finner's holds the chance of any false
#' claim at `alpha` only if no methods differ: see `vignette("comparing")`.
#'
#' @inheritParams compare_friedman
#' @param test A string: `"nemenyi"`, `"bonferroni_dunn"` or `"wilcoxon"`. `NULL` is the first, or
#'   with a `control` the second.
#' @param control A string: the method with which to compare each other, chosen before seeing the
#'   results. `NULL` compares all pairs.
#' @param alpha A number: the accepted chance of any false claim of a difference.
#' @param adjust A string: `"holm"`, `"hochberg"`, `"hommel"`, `"finner"`, `"shaffer"`,
#'   `"bergmann_hommel"` or `"bonferroni"`. `NULL` is the test's own.
#' @return A list of
#'   * `mean_ranks`: a named vector in the order of the methods, in which 1 is best;
#'   * `pairs`: a data frame of `method1`, `method2`, the `difference` of their mean ranks, the
#'     `statistic` (z, or Wilcoxon's T), the unadjusted `p_value`, `p_adjusted`, `significant`, and
#'     which method did `better`. `as.data.frame()`, `tidy()` and `summary()` return it;
#'   * `critical_difference`: a number, `NA` if the procedure has none;
#'   * `friedman`: the result of [compare_friedman()].
#' @family comparisons
#' @seealso [plot.featsemble_posthoc()]
#' @examples
#' compare_posthoc(demsar_auc(), alpha = 0.1, higher_is_better = TRUE)
#' compare_posthoc(demsar_auc(), control = "C4.5", adjust = "holm", higher_is_better = TRUE)
#' @export
compare_posthoc <- function(x, test = NULL, control = NULL, alpha = 0.05, adjust = NULL, ...) {
  results <- as_results(x, ...)
  check_several_datasets(results)
  check_complete_results(results)
  check_alpha(alpha)
  k <- ncol(results$means)
  pairs <- method_pairs(colnames(results$means), control)
  test <- check_posthoc_test(test, control)
  adjust <- adjust %||% switch(test, bonferroni_dunn = "bonferroni", wilcoxon = "holm")
  if (!is.null(adjust)) check_adjustment(adjust, k, control)

  friedman <- compare_friedman(results)
  ranks <- friedman$mean_ranks
  error <- sqrt(k * (k + 1) / (6 * nrow(results$means)))
  pairs$difference <- unname(ranks[pairs$method1] - ranks[pairs$method2])
  tested <- if (test == "wilcoxon") wilcoxon_pairs(results, pairs) else z_pairs(pairs, error)
  adjusted <- if (is.null(adjust)) {
    stats::ptukey(sqrt(2) * abs(tested$statistic), k, Inf, lower.tail = FALSE)
  } else {
    adjust_pairs(tested$p_value, adjust, k)
  }
  pairs <- cbind(pairs, tested[c("statistic", "p_value")])
  structure(class = "featsemble_posthoc", list(
    mean_ranks = ranks,
    pairs = judge_pairs(pairs, adjusted, tested$advantage, alpha),
    critical_difference = error * critical_z(test, adjust, k, nrow(pairs), alpha),
    friedman = friedman,
    test = test, procedure = posthoc_name(test, adjust), control = control, alpha = alpha
  ))
}

#' @inheritParams compare_posthoc
#' @param arg A string: the name of the argument `test`.
#' @noRd
check_posthoc_test <- function(test, control, arg = "test") {
  test <- test %||% if (is.null(control)) "nemenyi" else "bonferroni_dunn"
  check_choice(test, c("nemenyi", "bonferroni_dunn", "wilcoxon"), arg)
  if (test == "nemenyi" && !is.null(control)) {
    fail("argument", "Nemenyi's test is for all pairs. With a `control`, use \"bonferroni_dunn\".")
  }
  if (test == "bonferroni_dunn" && is.null(control)) {
    fail("argument", "The Bonferroni-Dunn test needs a `control`: the name of one method.")
  }
  test
}

#' @param methods A character vector.
#' @param control A string, or `NULL` for all pairs.
#' @return A data frame of `method1` and `method2`, which is the control if there is one.
#' @noRd
method_pairs <- function(methods, control) {
  if (is.null(control)) {
    pairs <- utils::combn(methods, 2)
    return(data.frame(method1 = pairs[1, ], method2 = pairs[2, ]))
  }
  check_among(control, methods, "control", one = TRUE)
  data.frame(method1 = setdiff(methods, control), method2 = control)
}

#' @param pairs A data frame from [method_pairs()], with the `difference` in mean ranks.
#' @param error A number: its standard error.
#' @return A data frame of `statistic`, `p_value` and `advantage`, positive if `method1` did better.
#' @noRd
z_pairs <- function(pairs, error) {
  z <- -pairs$difference / error
  data.frame(statistic = z, p_value = 2 * stats::pnorm(-abs(z)), advantage = z)
}

#' @param results Complete results.
#' @inheritParams z_pairs
#' @noRd
wilcoxon_pairs <- function(results, pairs) {
  test_pair <- function(...) rank_signs(results$means[, c(...)], results$higher_is_better)
  tests <- Map(test_pair, pairs$method1, pairs$method2)
  field <- function(get) vapply(tests, get, 0, USE.NAMES = FALSE)
  data.frame(
    statistic = field(function(test) min(test$sums)),
    p_value = field(function(test) test$p),
    advantage = field(function(test) -diff(test$sums))
  )
}

#' Add the verdicts to a table of pairs
#'
#' @param pairs A data frame from [method_pairs()].
#' @param adjusted A numeric vector of p-values.
#' @param advantage A numeric vector, positive where `method1` did better.
#' @param alpha A number.
#' @noRd
judge_pairs <- function(pairs, adjusted, advantage, alpha) {
  pairs$p_adjusted <- adjusted
  pairs$significant <- adjusted <= alpha
  pairs$better <- ifelse(advantage > 0, pairs$method1, pairs$method2)
  pairs$better[advantage == 0] <- NA
  pairs
}

#' @inheritParams compare_posthoc
#' @param k,m Whole numbers: how many methods and pairs there are.
#' @noRd
critical_z <- function(test, adjust, k, m, alpha) {
  if (is.null(adjust)) {
    stats::qtukey(1 - alpha, k, Inf) / sqrt(2)
  } else if (test != "wilcoxon" && adjust == "bonferroni") {
    stats::qnorm(1 - alpha / (2 * m))
  } else {
    NA_real_
  }
}

#' @inheritParams compare_posthoc
#' @noRd
posthoc_name <- function(test, adjust) {
  if (is.null(adjust)) {
    "Nemenyi test"
  } else if (test == "bonferroni_dunn" && adjust == "bonferroni") {
    "Bonferroni-Dunn test"
  } else {
    name <- if (test == "wilcoxon") "Wilcoxon signed-rank test" else "mean-rank z-test"
    adjusted_name(name, adjust)
  }
}

#' @param name A string: a test's name.
#' @inheritParams compare_posthoc
#' @noRd
adjusted_name <- function(name, adjust) {
  sprintf("%s with the %s adjustment", name, adjustment_names[[adjust]])
}

#' @export
print.featsemble_posthoc <- function(x, ...) {
  writeLines(c(strwrap(c(procedure_text(x), omnibus_caveat(x)), 80), "", "Mean ranks (1 is best):"))
  ranks <- sort(x$mean_ranks)
  print(stats::setNames(round(ranks, 3), shorten(names(ranks))))
  writeLines("")
  print_pairs(x$pairs, 15)
  invisible(x)
}

#' @param pairs A data frame from [judge_pairs()].
#' @param most A number: how many to show, from the smallest p-value.
#' @noRd
print_pairs <- function(pairs, most) {
  shown <- utils::head(pairs[order(pairs$p_adjusted), ], most)
  print(row.names = FALSE, digits = 3, data.frame(
    method1 = shorten(shown$method1, 20),
    method2 = shorten(shown$method2, 20),
    difference = shown$difference,
    p_adjusted = format.pval(shown$p_adjusted, 2, eps = 1e-4, scientific = FALSE),
    better = ifelse(shown$significant, shorten(paste(shown$better), 16), "")
  ))
  if (nrow(pairs) > most) writeLines(sprintf("and %d more in $pairs", nrow(pairs) - most))
}

#' @export
as.data.frame.featsemble_posthoc <- function(x, ...) {
  x$pairs
}

#' @export
tidy.featsemble_posthoc <- function(x, ...) {
  x$pairs
}

#' @export
summary.featsemble_posthoc <- function(object, ...) {
  object$pairs
}
