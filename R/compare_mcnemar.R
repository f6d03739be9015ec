#' Compare two methods on one test set
#'
#' `compare_mcnemar()` tests for equal accuracy, from the rows that just one method gets right.
#' `compare_auc()` is DeLong's test for equal AUC, with two classes; it is approximate, and needs a
#' few dozen rows of each class.
#'
#' Both compare two *fitted models*: another training set might give another verdict. Both take the
#' test rows as independent, so a study must have one split, as from [split_holdout()] or
#' [split_given()], and no groups.
#'
#' @param x A study; or a data frame or matrix with a column for each method, of predicted classes
#'   (`compare_mcnemar()`) or of scores that rise with the positive class (`compare_auc()`).
#'   `compare_mcnemar()` also takes the 2 x 2 table that counts the rows which the first method (in
#'   rows) and the second (in columns) get right and wrong, in that order.
#' @param truth A vector of the true classes, when `x` holds predictions.
#' @param exact `TRUE` for the binomial test, `FALSE` for chi-squared with a continuity correction.
#' @param positive The class that high scores stand for, when `x` holds scores. It may be left out
#'   if `truth` is logical or 0 and 1.
#' @param ... For a study, `dataset`, `classifier` and `keep`, as in [as_results()].
#' @inheritParams compare_corrected_t
#' @return An `htest`, two-sided, with `as.data.frame()` and `tidy()` methods. The `estimate` is the
#'   first method's accuracy or AUC less the second's. `discordant` counts the rows that each method
#'   alone gets right, and `auc` holds the two AUCs.
#' @family comparisons
#' @examples
#' compare_mcnemar(rbind(c(80, 12), c(3, 5)))
#' compare_auc(mtcars[c("drat", "mpg")], truth = mtcars$am)
#' @export
compare_mcnemar <- function(x, methods = NULL, truth = NULL, exact = TRUE, ...) {
  check_flag(exact)
  if (is.null(truth) && is.matrix(x)) {
    check_no_dots(...)
    counts <- check_agreement_table(x)
    return(mcnemar_test(c(first = counts[1, 2], second = counts[2, 1]), sum(counts), exact))
  }
  tested <- test_set(x, methods, truth, "predicted", ...)
  check_two_methods(names(tested$predictions))
  mcnemar_on(tested, names(tested$predictions), exact)
}

#' @param x A matrix.
#' @return The counts, with the right predictions first.
#' @noRd
check_agreement_table <- function(x) {
  if (!is.numeric(x) || any(dim(x) != 2) || !all(is.finite(x) & x >= 0 & x == round(x))) {
    fail("argument", "Without `truth`, `x` must be a 2 x 2 table that counts right and wrong rows.")
  }
  # `table()` sorts FALSE ahead of TRUE.
  right_first <- function(labels) {
    if (isTRUE(tolower(labels[1]) %in% c("false", "0", "no", "wrong", "incorrect"))) 2:1 else 1:2
  }
  unclass(x)[right_first(rownames(x)), right_first(colnames(x))]
}

#' @param tested A list from [test_set()].
#' @param pair Two strings.
#' @inheritParams compare_mcnemar
#' @noRd
mcnemar_on <- function(tested, pair, exact = TRUE) {
  truth <- as_labels(tested$truth, length(tested$truth), "truth")
  classes <- replace(levels(truth), tabulate(truth, nlevels(truth)) == 0, NA)
  right <- lapply(pair, function(method) {
    predicted <- as_labels(tested$predictions[[method]], length(truth), method)
    codes <- match(levels(predicted), classes, nomatch = 0L)[predicted]
    if (max(codes) == 0L) {
      fail("argument", "No prediction of {quote_names(method)} is a class of `truth`.")
    }
    codes == as.integer(truth)
  })
  alone <- c(sum(right[[1]] > right[[2]]), sum(right[[1]] < right[[2]]))
  mcnemar_test(stats::setNames(alone, pair), length(truth), exact)
}

#' @param alone Two named numbers: the rows that only the first, and only the second, gets right.
#' @param n A number: all test rows.
#' @inheritParams compare_mcnemar
#' @noRd
mcnemar_test <- function(alone, n, exact) {
  data <- difference_text("accuracy", names(alone))
  lead <- alone[[1]] - alone[[2]]
  test <- if (exact) {
    new_test("Exact McNemar test", data, c(b = alone[[1]]), sign_test_p(alone[[1]], alone[[2]]))
  } else {
    statistic <- signal_ratio(max(abs(lead) - 1, 0)^2, sum(alone))
    chi_squared_test("McNemar test with continuity correction", data, statistic, 1)
  }
  test$estimate <- c(`difference in accuracy` = signal_ratio(lead, n))
  test$discordant <- alone
  test
}
