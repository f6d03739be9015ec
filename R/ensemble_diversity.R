pairwise_diversities <- c("q", "correlation", "disagreement", "double_fault")
whole_diversities <- c("kohavi_wolpert", "entropy", "kappa")
# Pairs of members times features: some seconds' work.
max_unasked_kendall <- 1e8

#' Measure how much an ensemble's members differ
#'
#' Combining helps only if the members differ. This compares their rankings, for a fit, or their
#' right and wrong predictions, for a voting model or anyone's table of labels.
#'
#' @section Rankings:
#' `"spearman"` and `"kendall"` (tau-b) are rank correlations, so *lower* is more diverse. Tied
#' features share their mean rank, and those outside a member's subset tie for last. Two members
#' that saw different features are compared on those that both saw. Kendall's takes
#' \eqn{M^2 p \log p} time for \eqn{M} members and \eqn{p} features; the mean of Spearman's is
#' linear in \eqn{M}. So above 100 million pairs times features, Kendall's is given only if named.
#'
#' @section Predictions:
#' Of all rows, two members are both right on a share \eqn{a} and both wrong on \eqn{d}; only one or
#' the other is right on \eqn{b} and \eqn{c}. Of the \eqn{M} members, \eqn{l} are right on a row,
#' and their mean accuracy is \eqn{\bar p}.
#'
#' | Measure | Definition | More diverse |
#' |---|---|---|
#' | `"q"` | \eqn{(ad - bc) / (ad + bc)} | lower |
#' | `"correlation"` | \eqn{(ad - bc) / \sqrt{(a + b)(c + d)(a + c)(b + d)}} | lower |
#' | `"disagreement"` | \eqn{b + c} | higher |
#' | `"double_fault"` | \eqn{d} | lower |
#' | `"kohavi_wolpert"` | the mean of \eqn{l (M - l) / M^2} | higher |
#' | `"entropy"` | the mean of \eqn{\min(l, M - l) / \lfloor M / 2 \rfloor} | higher |
#' | `"kappa"` | 1 less the mean disagreement over \eqn{2 \bar p (1 - \bar p)} | lower |
#'
#' The first four are means over pairs. Use rows that the members were not trained on. Rows without
#' a true label are dropped.
#'
#' @param x An ensemble's fit from [select_features()]; a model from [fit_classifier()] with `vote`;
#'   or a data frame or matrix of predicted labels, with a column for each member.
#' @param measure A character vector of the measures below, or `NULL` for all that apply.
#' @param by_pair A logical flag: give each pair of members, not the mean? For up to 10,000 members.
#' @param truth A vector of the true labels. For a model it may be the name of a column of
#'   `newdata`, and a dataset has its own.
#' @param newdata A data frame, matrix, sparse matrix or dataset.
#' @inheritParams select_features
#' @param ... Not used.
#' @return A data frame of `measure`, `estimate`, and the number of `pairs` in the mean. A pair is
#'   left out if its measure is undefined, as for a member that is never wrong or that ties every
#'   feature. With `by_pair`: the members `first` and `second`, `measure` and `estimate`.
#' @references Kuncheva LI, Whitaker CJ (2003). Measures of diversity in classifier ensembles and
#'   their relationship with the ensemble accuracy. *Machine Learning* 51, 181-207.
#' @seealso [selection_stability()]; [plot.featsemble_fit()] draws the pairs of a fit.
#' @examples
#' fit <- select_features(am ~ ., mtcars, ensemble(c("anova", "relieff", "mrmr")), keep = 3)
#' ensemble_diversity(fit)
#' ensemble_diversity(fit, "spearman", by_pair = TRUE)
#'
#' votes <- with(mtcars, data.frame(light = wt < 3, geared = gear > 3, frugal = mpg > 20))
#' ensemble_diversity(votes, truth = mtcars$am == 1)
#' @export
ensemble_diversity <- function(x, ...) {
  UseMethod("ensemble_diversity")
}

#' @rdname ensemble_diversity
#' @export
ensemble_diversity.featsemble_fit <- function(x, measure = NULL, by_pair = FALSE, threads = NULL,
                                              ...) {
  check_no_dots(...)
  check_members(x)
  choices <- c("spearman", "kendall")
  ranks <- x$members$ranks
  if (is.null(measure) && choose(ncol(ranks), 2) * nrow(ranks) > max_unasked_kendall) {
    tell("slow", 'Left out "kendall", which is slow for so many members; `measure` can ask for it.')
    measure <- "spearman"
  }
  job <- measure_job(threads)
  diversity_table(
    check_measures(measure %||% choices, choices), member_names(x), check_flag(by_pair),
    function(measure) cpp_rank_agreement(measure, ranks, by_pair, job)
  )
}

#' @rdname ensemble_diversity
#' @export
ensemble_diversity.featsemble_model <- function(x, newdata, truth = NULL, measure = NULL,
                                                by_pair = FALSE, threads = NULL, ...) {
  check_no_dots(...)
  predicted <- stats::predict(x, newdata, type = "members", threads = threads)
  if (inherits(newdata, "featsemble_dataset")) {
    truth <- truth %||% newdata$y
  } else if (rlang::is_string(truth) && (nrow(newdata) > 1 || truth %in% colnames(newdata))) {
    truth <- pull_column(newdata, truth, "truth")$values
  }
  ensemble_diversity(predicted, truth, measure, by_pair, threads)
}

#' @rdname ensemble_diversity
#' @export
ensemble_diversity.default <- function(x, truth = NULL, measure = NULL, by_pair = FALSE,
                                       threads = NULL, ...) {
  check_no_dots(...)
  if (!(is.data.frame(x) || is.matrix(x)) || ncol(x) < 2) {
    fail("argument", c(
      "`x` must be an ensemble's fit, a voting model, or the labels that two or more predicted.",
      i = "Labels go in a data frame or matrix, with a column for each member."
    ))
  }
  choices <- c(pairwise_diversities, if (!check_flag(by_pair)) whole_diversities)
  measure <- check_measures(measure %||% choices, choices)
  truth <- as_labels(truth, nrow(x), "truth")
  rows <- rows_with_truth(truth)
  members <- make.unique(colnames(x) %||% as.character(seq_len(ncol(x))))
  errors <- member_errors(take_rows(x, rows), truth[rows], members)
  job <- measure_job(threads)
  diversity_table(measure, members, by_pair, function(measure) {
    cpp_diversity(measure, errors, length(rows), by_pair, job)
  })
}

#' @param truth A factor.
#' @noRd
rows_with_truth <- function(truth) {
  rows <- which(!is.na(levels(truth)[truth]))
  if (length(rows) == 0) {
    fail("target", "No row has a label in `truth`.")
  }
  if (length(rows) < length(truth)) {
    tell("unlabelled", "Dropped {length(truth) - length(rows)} row{?s} without a label.")
  }
  rows
}

#' The rows that each member got wrong
#'
#' @param predicted A data frame or matrix of labels.
#' @param truth A factor without `NA`.
#' @param members A character vector that names the columns.
#' @noRd
member_errors <- function(predicted, truth, members) {
  codes <- as.integer(truth)
  matched <- FALSE
  errors <- lapply(seq_along(members), function(i) {
    column <- if (is.data.frame(predicted)) predicted[[i]] else predicted[, i]
    labels <- as_labels(column, length(truth), members[i])
    if (anyNA(labels)) {
      fail("data", "Member {quote_names(members[i])} has missing predictions.")
    }
    classes <- match(levels(labels), levels(truth), nomatch = 0L)
    matched <<- matched || any(classes > 0)
    which(classes[labels] != codes)
  })
  if (!matched) {
    fail("data", "No prediction is one of the labels in `truth`: {quote_names(levels(truth))}.")
  }
  errors
}

#' @param measure,members Character vectors.
#' @param by_pair A logical flag.
#' @param compute A function of one measure that returns the core's result.
#' @noRd
diversity_table <- function(measure, members, by_pair, compute) {
  if (by_pair) {
    check_pair_count(length(members))
  }
  results <- lapply(measure, compute)
  field <- function(name) unlist(lapply(results, `[[`, name))
  if (!by_pair) {
    return(list2DF(list(measure = measure, estimate = field("estimate"), pairs = field("pairs"))))
  }
  later <- rev(seq_along(members)) - 1L
  list2DF(list(
    first = rep(rep(members, later), length(measure)),
    second = rep(members[sequence(later, from = seq_along(members) + 1L)], length(measure)),
    measure = rep(measure, each = sum(later)),
    estimate = field("values")
  ))
}

#' Name each member after its selector, and number those that share one
#'
#' @param fit A fit.
#' @noRd
member_names <- function(fit) {
  selectors <- colnames(member_ranks(fit, integer()))
  if (anyDuplicated(selectors)) paste0(selectors, "_", data.table::rowid(selectors)) else selectors
}
