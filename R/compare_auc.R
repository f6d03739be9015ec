#' @rdname compare_mcnemar
#' @export
compare_auc <- function(x, methods = NULL, truth = NULL, positive = NULL, alpha = 0.05, ...) {
  tested <- test_set(x, methods, truth, "prob_positive", ...)
  check_two_methods(names(tested$predictions))
  if (inherits(x, "featsemble_study")) {
    refuse_given(list(positive = positive), "a study")
  } else {
    tested$positive <- check_positive_scores(positive, tested$truth)
  }
  delong_test(tested, names(tested$predictions), check_alpha(alpha))
}

#' @inheritParams compare_mcnemar
#' @return A string.
#' @noRd
check_positive_scores <- function(positive, truth) {
  classes <- sort(unique(as.character(unique(truth))))
  if (is.null(positive) && toString(classes) %in% c("0, 1", "FALSE, TRUE")) {
    return(classes[2])
  }
  if (is.null(positive)) {
    fail("argument", "`positive` must say which of {quote_names(classes)} high scores stand for.")
  }
  check_among(as.character(positive), classes, "positive", one = TRUE)
}

#' @inheritParams mcnemar_on
#' @param alpha A number.
#' @noRd
delong_test <- function(tested, pair, alpha) {
  classes <- unique(tested$truth)
  positive <- (as.character(classes) %in% tested$positive)[match(tested$truth, classes)]
  if (length(classes) != 2 || min(sum(positive), sum(!positive)) < 2) {
    fail("shape", "DeLong's test needs two classes, with at least two test rows of each.")
  }
  if (!all(vapply(tested$predictions[pair], is.numeric, NA))) {
    fail("argument", "`x` must hold numeric scores, not classes.")
  }
  placed <- vapply(tested$predictions[pair], placements, numeric(length(positive)), positive)
  auc <- colMeans(placed[positive, ])
  gaps <- pair_differences(placed)
  variance_of_mean <- function(gaps) stats::var(gaps) / length(gaps)
  error <- sqrt(variance_of_mean(gaps[positive]) + variance_of_mean(gaps[!positive]))
  difference <- unname(pair_differences(rbind(auc)))
  z <- signal_ratio(difference, error)
  margin <- if (error > 0) stats::qnorm(1 - alpha / 2) * error else NA
  new_test(
    "DeLong test", difference_text("AUC", pair), c(z = z),
    if (is.finite(z)) 2 * stats::pnorm(-abs(z)) else sign_test_p(0, min(table(positive))),
    estimate = c(`difference in AUC` = difference),
    conf.int = structure(difference + c(-1, 1) * margin, conf.level = 1 - alpha),
    auc = auc
  )
}

#' For each row, the share of the other class that scores lower, with ties as halves
#'
#' @param scores A numeric vector.
#' @param positive A logical vector.
#' @noRd
placements <- function(scores, positive) {
  sorted <- order(scores, method = "radix")
  run <- integer(length(scores))
  # Adding zero makes -0 and 0 one value.
  run[sorted] <- data.table::rleid(scores[sorted] + 0)
  share_below <- function(runs) {
    counts <- tabulate(runs, max(run))
    (cumsum(counts) - counts / 2) / length(runs)
  }
  c(share_below(run[positive]), share_below(run[!positive]))[run + max(run) * positive]
}
