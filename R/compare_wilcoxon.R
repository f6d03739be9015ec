#' Compare two methods over several data sets
#'
#' Wilcoxon's signed-rank test, as Demsar (2006) recommends, or the weaker sign test. Each data set
#' gives one difference, of the means over its splits.
#'
#' A zero difference is ranked with the rest and counts half for each method. The p-value is that of
#' all changes of sign of the other differences, so it is exact with ties and zeros. Above 200
#' non-zero differences it comes from the normal approximation. The sign test follows the same rule,
#' with every rank 1, and is always exact. [stats::wilcox.test()] drops zeros before ranking, so it
#' agrees only when there are none.
#'
#' @param x A study, results or a table (see [as_results()]), or a numeric vector of differences.
#' @param methods Two strings: the methods to compare, if there are more than two.
#' @param test A string: `"signed_rank"` or `"sign"`.
#' @param ... Passed to [as_results()]: `higher_is_better` for a table; `metric`, `classifier`,
#'   `keep` and `dataset` for a study.
#' @return An `htest`, two-sided, with `as.data.frame()` and `tidy()` methods. The `statistic` is
#'   the smaller of the `rank_sums` in favour of each method. The `estimate` is the median of the
#'   first method's results less the second's, and `record` counts its wins, ties and losses.
#' @family comparisons
#' @examples
#' compare_wilcoxon(demsar_auc(), c("C4.5+m", "C4.5"), higher_is_better = TRUE)
#' @export
compare_wilcoxon <- function(x, methods = NULL, test = "signed_rank", ...) {
  results <- as_result_pair(x, methods, ...)
  check_choice(test, c("signed_rank", "sign"))
  check_several_datasets(results)
  check_complete_results(results)
  signed_rank_test(results, colnames(results$means), test == "sign")
}

most_exact_differences <- 200

#' @param results Complete results.
#' @param pair Two strings.
#' @param signs_only `TRUE` for the sign test.
#' @noRd
signed_rank_test <- function(results, pair, signs_only = FALSE) {
  found <- rank_signs(results$means[, pair], results$higher_is_better, signs_only)
  name <- paste(
    if (found$exact) "Exact" else "Approximate",
    if (signs_only) "sign test" else "Wilcoxon signed-rank test"
  )
  new_test(
    name, pair_text(results, pair), c(T = min(found$sums)), found$p,
    estimate = c(`median difference` = stats::median(found$differences)),
    rank_sums = stats::setNames(found$sums, pair), record = found$record
  )
}

#' The figures of a signed-rank test
#'
#' @param values A numeric matrix of data sets by two methods.
#' @param higher_is_better A logical flag.
#' @inheritParams signed_rank_test
#' @noRd
rank_signs <- function(values, higher_is_better, signs_only = FALSE) {
  dimnames(values) <- NULL
  differences <- pair_differences(values)
  side <- sign(differences) * if (higher_is_better) 1 else -1
  record <- c(wins = sum(side > 0), ties = sum(side == 0), losses = sum(side < 0))
  exact <- signs_only || length(side) - record[["ties"]] <= most_exact_differences
  if (signs_only) {
    ranks <- rep(1, length(side))
    p <- sign_test_p(record[["wins"]], record[["losses"]])
  } else {
    ranks <- rank_with_ties(abs(differences), tie_gap(values))
    p <- sign_flip_p(ranks[side != 0], min(sum(ranks[side > 0]), sum(ranks[side < 0])), exact)
  }
  sums <- (sum(ranks) + c(1, -1) * sum(ranks * side)) / 2
  list(differences = differences, record = record, exact = exact, p = p, sums = sums)
}

#' @param wins,losses Whole numbers.
#' @noRd
sign_test_p <- function(wins, losses) {
  min(1, 2 * stats::pbinom(min(wins, losses), wins + losses, 0.5))
}

#' Twice the chance that a random subset of the ranks sums to no more than was observed
#'
#' @param ranks A vector of whole and half numbers.
#' @param observed A number.
#' @param exact `FALSE` for the normal approximation.
#' @noRd
sign_flip_p <- function(ranks, observed, exact) {
  if (!exact) {
    return(2 * stats::pnorm(observed, sum(ranks) / 2, sqrt(sum(ranks^2)) / 2))
  }
  unit <- if (all(ranks == round(ranks))) 1 else 0.5
  steps <- sort(ranks) / unit
  # Counting two halves and joining them at the one sum needed is half the work.
  odd <- seq_along(steps) %% 2 == 1
  first <- count_subset_sums(steps[odd])
  second <- c(0, cumsum(count_subset_sums(steps[!odd])))
  room <- observed / unit - (seq_along(first) - 1)
  min(1, 2 * sum(first * second[pmin(pmax(room + 2, 1), length(second))]) / 2^length(steps))
}

#' @param steps A vector of whole numbers.
#' @return The numbers of subsets whose sums are 0, 1, 2 and so on.
#' @noRd
count_subset_sums <- function(steps) {
  counts <- 1
  for (step in steps) {
    zeros <- numeric(step)
    counts <- c(counts, zeros) + c(zeros, counts)
  }
  counts
}
