#' Test whether several methods differ over several data sets
#'
#' Each data set gives one result for each method: its mean over the splits. To learn which methods
#' differ, use [compare_posthoc()].
#'
#' With \eqn{N} data sets, \eqn{k} methods and mean ranks \eqn{R_j}:
#'
#' * `"friedman"` has \eqn{\chi^2 = 12N / (k(k + 1)) \sum_j (R_j - (k + 1)/2)^2}. This is
#'   conservative, so Iman and Davenport's \eqn{F = (N - 1)\chi^2 / (N(k - 1) - \chi^2)} comes with
#'   it. That in turn rejects too often on a small table, so the exact p-value is added for up to 20
#'   data sets with 3 methods, 10 with 4, 5 with 5, 3 with 6, and 2 with 7.
#' * `"aligned"` subtracts each data set's mean and ranks all the results together.
#' * `"quade"` weights each data set by the rank of its range, as [stats::quade.test()] does. Like
#'   aligned ranks, it assumes that differences mean the same on every data set.
#' * `"skillings_mack"` is Friedman's test for a table with missing results. It assumes that they
#'   are missing at random, which is not so if a method fails on the hardest data sets.
#'
#' An \eqn{F} is infinite when all data sets agree. Its p-value is then the chance of that
#' agreement, not 0.
#'
#' @param x A study, results or a table: see [as_results()].
#' @param test A string: `"friedman"`, `"aligned"`, `"quade"` or `"skillings_mack"`.
#' @param correct_ties `FALSE` for Friedman's statistic as in Demsar (2006), `TRUE` to correct it
#'   for ties as [stats::friedman.test()] does.
#' @inheritParams compare_wilcoxon
#' @return An `htest`, with `as.data.frame()` and `tidy()` methods. For Friedman's test, `statistic`
#'   and `p.value` are those of the chi-squared and `estimate` is Kendall's W; it also holds the
#'   `mean_ranks` (1 is best), the `htest` `iman_davenport`, and for a small table `exact_p`.
#' @family comparisons
#' @examples
#' compare_friedman(demsar_auc(), higher_is_better = TRUE)
#' @export
compare_friedman <- function(x, test = "friedman", correct_ties = FALSE, ...) {
  results <- as_results(x, ...)
  check_choice(test, c("friedman", "aligned", "quade", "skillings_mack"))
  if (check_flag(correct_ties) && test != "friedman") {
    fail("argument", "`correct_ties` applies only to `test = \"friedman\"`.")
  }
  check_several_datasets(results)
  if (test != "skillings_mack") check_complete_results(results)
  ranks <- result_ranks(results)
  data <- paste(metric_name(results), "of", ncol(ranks), "methods on", nrow(ranks), "data sets")
  switch(test,
    friedman = friedman_test(ranks, data, correct_ties),
    aligned = aligned_ranks_test(result_losses(results), data),
    quade = quade_test(result_losses(results), ranks, data),
    skillings_mack = skillings_mack_test(ranks, data)
  )
}

#' @param ranks A matrix from [result_ranks()].
#' @param data A string that describes the results.
#' @param correct_ties `TRUE` or `FALSE`.
#' @noRd
friedman_test <- function(ranks, data, correct_ties) {
  n <- nrow(ranks)
  k <- ncol(ranks)
  centred <- ranks - (k + 1) / 2
  total <- if (correct_ties) sum(centred^2) else n * (k^3 - k) / 12
  concordance <- signal_ratio(sum(colSums(centred)^2), n * total)
  chi_squared_test(
    paste("Friedman test,", if (correct_ties) "corrected" else "not corrected", "for ties"),
    data, n * (k - 1) * concordance, k - 1,
    estimate = c(`Kendall's W` = concordance),
    mean_ranks = colMeans(ranks),
    iman_davenport = rank_f_test("Iman-Davenport test", data, concordance, ranks),
    exact_p = exact_friedman_p(ranks)
  )
}

#' @param name A string: the test's name.
#' @inheritParams friedman_test
#' @param statistic,df Numbers.
#' @param ... Passed to [new_test()].
#' @noRd
chi_squared_test <- function(name, data, statistic, df, ...) {
  p <- stats::pchisq(statistic, df, lower.tail = FALSE)
  new_test(name, data, c(`chi-squared` = statistic), p, parameter = c(df = df), ...)
}

#' The F test of a two-way layout of scores
#'
#' @inheritParams chi_squared_test
#' @param share A number: the share of the sum of squares that lies between methods.
#' @inheritParams friedman_test
#' @noRd
rank_f_test <- function(name, data, share, ranks) {
  n <- nrow(ranks)
  df <- c(df1 = 1, df2 = n - 1) * (ncol(ranks) - 1)
  statistic <- (n - 1) * share / (1 - share)
  p <- if (is.finite(statistic)) {
    stats::pf(statistic, df[1], df[2], lower.tail = FALSE)
  } else {
    exp((n - 1) * (sum(lfactorial(table(ranks[1, ]))) - lfactorial(ncol(ranks))))
  }
  new_test(name, data, c(F = statistic), p, parameter = df)
}

#' @param losses A matrix from [result_losses()].
#' @inheritParams friedman_test
#' @noRd
aligned_ranks_test <- function(losses, data) {
  ranks <- losses
  ranks[] <- rank_with_ties(c(losses - rowMeans(losses)), tie_gap(losses))
  between <- sum((colSums(ranks) - sum(ranks) / ncol(ranks))^2)
  df <- ncol(ranks) - 1
  statistic <- df * signal_ratio(between, sum((ranks - rowMeans(ranks))^2))
  chi_squared_test("Friedman aligned ranks test", data, statistic, df, mean_ranks = colMeans(ranks))
}

#' @inheritParams aligned_ranks_test
#' @inheritParams friedman_test
#' @noRd
quade_test <- function(losses, ranks, data) {
  weights <- rank_with_ties(apply(losses, 1, max) - apply(losses, 1, min), tie_gap(losses))
  scores <- weights * (ranks - (ncol(ranks) + 1) / 2)
  share <- signal_ratio(sum(colSums(scores)^2), nrow(ranks) * sum(scores^2))
  rank_f_test("Quade test", data, share, ranks)
}

#' @inheritParams friedman_test
#' @noRd
skillings_mack_test <- function(ranks, data) {
  present <- !is.na(ranks)
  sizes <- rowSums(present)
  sums <- colSums(sqrt(12 / (sizes + 1)) * (ranks - (sizes + 1) / 2), na.rm = TRUE)
  meetings <- crossprod(present)
  covariance <- diag(rowSums(meetings)) - meetings
  reduced <- qr(covariance[-1, -1, drop = FALSE])
  if (reduced$rank < ncol(ranks) - 1) {
    fail("missing", c(
      "Some methods share no data set with the others, so they cannot be compared.",
      i = "Choose `methods` that do."
    ))
  }
  statistic <- sum(sums[-1] * qr.solve(reduced, sums[-1]))
  chi_squared_test("Skillings-Mack test", data, statistic, ncol(ranks) - 1)
}
