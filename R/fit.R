# In the order of the core's Standing.
standings <- c("ranked", "unranked", "rejected", "unseen", "always")

#' Make a fit from what the core returned
#'
#' @param outcome A list from `cpp_select()`, by column of the core's table.
#' @param problem A list from [prepare_problem()].
#' @param method A selector.
#' @param keep A threshold.
#' @return A list of plain data. `ranking` runs from the `always` features down to the worst; its
#'   `column` is the feature's row in `members$ranks`, and tied features have one `shared_rank`.
#'   `members$sizes` is `NA` for a ranker.
#' @noRd
new_fit <- function(outcome, problem, method, keep) {
  columns <- c(problem$always, outcome$order)
  classes <- tabulate(labels_in_use(problem), nlevels(problem$y))
  names(classes) <- levels(problem$y)
  fit <- list(
    format_version = 1L,
    method = method,
    keep = keep,
    ranking = list2DF(list(
      feature = problem$names[problem$order[columns]],
      score = outcome$score[columns],
      standing = structure(outcome$standing[columns], levels = standings, class = "factor"),
      column = columns,
      shared_rank = replace(outcome$rank[columns], seq_along(problem$always), NA)
    )),
    always = length(problem$always),
    is_subset = outcome$is_subset,
    depth = outcome$depth,
    note = outcome$note,
    remarks = outcome$remarks,
    details = outcome$details,
    kept = outcome$kept,
    sizes = if (length(outcome$sizes$size) > 0) list2DF(outcome$sizes),
    signal = as.logical(outcome$signal),
    members = if (is_ensemble(method)) outcome$members,
    classes = classes[classes > 0],
    groups = if (length(problem$groups) > 0) count_units(problem) else 0L,
    identifiers = problem$identifiers
  )
  class(fit) <- "featsemble_fit"
  if (method$name == "boruta") name_tentative(fit, problem) else fit
}

#' Get a fit's features
#'
#' `selected_features()` gives the names of the kept features, and `feature_ranking()` the whole
#' ranking. A new `keep` cuts the ranking again, without refitting. `as.data.frame()` and `tidy()`
#' are the same as `feature_ranking()`.
#'
#' @param x A fit from [select_features()].
#' @param keep A threshold or a whole number, or `NULL` for that of the fit.
#' @param ... Not used.
#' @return `selected_features()`: a character vector, best first, after any `always` features.
#'
#'   `feature_ranking()`: a data frame in that order, with the columns
#'   * `feature`, and its `rank` from 1;
#'   * `score`, as the method's help page defines it;
#'   * `selected`;
#'   * for an ensemble, `frequency`: the share of its members that would have selected the feature.
#'     A ranker does so if the feature's rank is within the number kept. With
#'     [split_features()] only members that saw the feature count, and each keeps its part's share
#'     of that number, rounded up.
#' @examples
#' fit <- select_features(Species ~ ., iris)
#' selected_features(fit)
#' selected_features(fit, keep = 3)
#' feature_ranking(fit)
#' @export
selected_features <- function(x, ...) {
  UseMethod("selected_features")
}

#' @export
selected_features.default <- function(x, ...) {
  check_fit(x)
}

#' @rdname selected_features
#' @export
selected_features.featsemble_fit <- function(x, keep = NULL, ...) {
  check_no_dots(...)
  x$ranking$feature[seq_len(x$always + count_kept(x, keep))]
}

#' @rdname selected_features
#' @export
feature_ranking <- function(x, keep = NULL) {
  check_fit(x)
  ranking_rows(x, count_kept(x, keep), seq_len(nrow(x$ranking)))
}

#' @export
as.data.frame.featsemble_fit <- function(x, ...) {
  feature_ranking(x)
}

#' @importFrom generics tidy
#' @export
generics::tidy

#' @export
tidy.featsemble_fit <- function(x, keep = NULL, ...) {
  feature_ranking(x, keep)
}

#' Reduce data to the selected features
#'
#' @param object A fit from [select_features()].
#' @param newdata A data frame, matrix, sparse matrix or dataset. Columns are matched by name.
#' @inheritParams selected_features
#' @return The kept columns of `newdata`, best first, in the same kind of table.
#' @examples
#' fit <- select_features(Species ~ ., iris[c(TRUE, FALSE), ])
#' head(predict(fit, iris[c(FALSE, TRUE), ]))
#' @export
predict.featsemble_fit <- function(object, newdata, keep = NULL, ...) {
  check_no_dots(...)
  if (!missing(newdata) && inherits(newdata, "featsemble_dataset")) {
    newdata <- newdata$x
  }
  wanted <- selected_features(object, keep)
  positions <- find_in_newdata(newdata, wanted, nrow(object$ranking))
  kept <- if (inherits(newdata, "data.table")) {
    rlang::inject(subset(newdata, select = !!positions))
  } else {
    newdata[, positions, drop = FALSE]
  }
  if (length(wanted) > 0 && !identical(colnames(kept), wanted)) {
    colnames(kept) <- wanted
  }
  kept
}

#' @param x Any object.
#' @noRd
check_fit <- function(x) {
  if (!inherits(x, "featsemble_fit")) {
    fail("argument", "`x` must be a fit from `select_features()`, not {describe(x)}.")
  }
}

#' How many features are kept, besides those in `always`
#'
#' @param fit A fit.
#' @inheritParams selected_features
#' @noRd
count_kept <- function(fit, keep = NULL) {
  keep <- as_keep(keep %||% fit$keep)
  kept <- fit$kept
  if (!fit$is_subset && !identical(keep, fit$keep)) {
    if (needs_data(keep)) {
      fail("argument", "`keep_{keep$name}()` needs the data: give it to `select_features()`.")
    }
    features <- nrow(fit$ranking) - fit$always
    check_keep(keep, fit$method, features)
    kept <- cpp_count_kept(keep, fit$ranking$score[fit$always + seq_len(features)])
  }
  if (isTRUE(kept > fit$depth)) {
    cli::cli_warn(
      class = "featsemble_warning_depth",
      c(
        "The search went to a depth of {fit$depth}; later features follow a simpler score.",
        i = "To search {kept} deep, fit again with `keep = {kept}`."
      )
    )
  }
  kept
}

#' Some rows of [feature_ranking()]
#'
#' @param fit A fit.
#' @param kept A number from [count_kept()].
#' @param rows An integer vector of places in the ranking.
#' @noRd
ranking_rows <- function(fit, kept, rows) {
  ranking <- list2DF(list(
    feature = fit$ranking$feature[rows],
    rank = rows,
    score = fit$ranking$score[rows],
    selected = rows <= fit$always + kept
  ))
  if (!is.null(fit$members)) {
    chosen <- member_ranks(fit, rows) <= rep(member_sizes(fit, kept), each = length(rows))
    ranking$frequency <- ifelse(rows <= fit$always, 1, rowMeans(chosen, na.rm = TRUE))
  }
  ranking
}

#' How many features each of an ensemble's members would select
#'
#' @inheritParams ranking_rows
#' @noRd
member_sizes <- function(fit, kept) {
  if (by_feature_parts(fit$method)) {
    seen <- colSums(!is.na(fit$members$ranks))
    kept <- ceiling(kept * seen / max(nrow(fit$ranking) - fit$always, 1))
  }
  ifelse(is.na(fit$members$sizes), kept, fit$members$sizes)
}

#' The ranks that an ensemble's members gave some features
#'
#' @inheritParams ranking_rows
#' @return A matrix of features by members. Its columns are named after their selectors.
#' @noRd
member_ranks <- function(fit, rows) {
  ranks <- fit$members$ranks[fit$ranking$column[rows], , drop = FALSE]
  colnames(ranks) <- rep_len(names(fit$method$selectors), ncol(ranks))
  ranks
}
