# Brings each form of ranking that aggregate_rankings() takes into one, the ballot.

#' Make a ballot
#'
#' @param feature A character vector.
#' @param merit A double for each feature, higher being better and `NA` for no place; or `NULL` if
#'   the features come best first, without ties.
#' @param score A double for each feature, or `NULL` for its merit.
#' @param size A whole number: so many of the first features are its selection. Or `NULL`.
#' @param unseen,always Character vectors of other features: those in which it has no say, and those
#'   that stay whatever is said.
#' @param is_complete A logical flag: is every feature that it does not name unseen?
#' @param is_subset A logical flag: does its selection stand, whatever the threshold?
#' @noRd
new_ballot <- function(feature, merit = NULL, score = NULL, size = NULL, unseen = character(),
                       always = character(), is_complete = FALSE, is_subset = FALSE) {
  list(
    feature = feature, merit = merit, score = score, size = size, unseen = unseen, always = always,
    is_complete = is_complete, is_subset = is_subset
  )
}

#' @inheritParams aggregate_rankings
#' @return A list of ballots, with unique names.
#' @noRd
as_ballots <- function(rankings, higher_is_better = NULL) {
  if (is.matrix(rankings) || is.data.frame(rankings) && !is_ranking_frame(rankings)) {
    rankings <- table_rankings(rankings)
  }
  if (!is.list(rankings) || inherits(rankings, c("featsemble_fit", "data.frame"))) {
    fail("argument", c(
      "`rankings` must be a list of rankings or a matrix, not {describe(rankings)}.",
      i = "Put a single ranking in `list()`."
    ))
  }
  if (length(rankings) == 0) {
    fail("argument", "`rankings` is empty.")
  }
  directions <- higher_is_better %||% NA
  if (!is.logical(directions) || !length(directions) %in% c(1, length(rankings))) {
    fail("argument", "`higher_is_better` must be TRUE or FALSE, once or for each ranking.")
  }
  labels <- rlang::names2(rankings)
  labels[labels == ""] <- which(labels == "")
  stats::setNames(Map(as_ballot, rankings, labels, directions), make.unique(labels))
}

#' @param x Any object.
#' @noRd
is_ranking_frame <- function(x) {
  is.data.frame(x) && all(c("feature", "rank") %in% names(x))
}

#' @param table A matrix or data frame with a column for each ranking.
#' @return A list of rankings.
#' @noRd
table_rankings <- function(table) {
  features <- if (is.matrix(table) || .row_names_info(table) > 0) rownames(table)
  columns <- lapply(seq_len(ncol(table)), function(j) {
    column <- if (is.matrix(table)) table[, j] else table[[j]]
    if (is.numeric(column)) stats::setNames(column, features) else column[!is.na(column)]
  })
  stats::setNames(columns, colnames(table))
}

#' @param x One ranking.
#' @param label A string: what to call it.
#' @param higher_is_better A logical flag, or `NA`.
#' @noRd
as_ballot <- function(x, label, higher_is_better) {
  if (inherits(x, "featsemble_fit")) {
    fit_ballot(x)
  } else if (is_ranking_frame(x)) {
    frame_ballot(x, label)
  } else if (is.character(x) || is.factor(x) || length(x) == 0) {
    new_ballot(as.character(x), size = length(x))
  } else if (is.numeric(x) && !is.null(names(x))) {
    numeric_ballot(x, label, higher_is_better)
  } else {
    fail("argument", c(
      "Ranking {label} is {describe(x)}, which names no features.",
      i = "Give names, named numbers, a fit, or a data frame of `feature` and `rank`.",
      i = if (is.numeric(x)) "If the numbers stand for features, use `as.character()`."
    ))
  }
}

#' @param x A named numeric vector.
#' @inheritParams as_ballot
#' @noRd
numeric_ballot <- function(x, label, higher_is_better) {
  if (is.na(higher_is_better)) {
    fail("argument", c(
      "Ranking {label} holds numbers, so `higher_is_better` must be given.",
      i = "Use `TRUE` for scores, and `FALSE` for ranks or p-values."
    ))
  }
  merit <- if (higher_is_better) as.double(x) else -as.double(x)
  if (!anyNA(merit)) {
    return(new_ballot(names(x), merit))
  }
  seen <- !is.na(merit)
  new_ballot(names(x)[seen], merit[seen], unseen = names(x)[!seen])
}

#' @param frame A data frame of `feature`, `rank`, and perhaps `score` and `selected`.
#' @inheritParams as_ballot
#' @noRd
frame_ballot <- function(frame, label) {
  ranks <- frame[["rank"]]
  if (!is.numeric(ranks) || anyNA(ranks)) {
    fail("argument", "The `rank` of ranking {label} must be numbers, with none missing.")
  }
  rows <- order(ranks)
  scores <- if (is.numeric(frame[["score"]])) as.double(frame[["score"]][rows])
  selected <- frame[["selected"]][rows]
  if (!is.null(selected) && (!is.logical(selected) || !isFALSE(is.unsorted(!selected)))) {
    fail("argument", "The `selected` of ranking {label} must be TRUE for its best features only.")
  }
  merit <- if (is.null(scores) || anyDuplicated(ranks)) -ranks[rows] else merit_in_order(scores)
  size <- if (!is.null(selected)) sum(selected)
  new_ballot(as.character(frame[["feature"]][rows]), as.double(merit), scores, size)
}

#' @param fit A fit.
#' @noRd
fit_ballot <- function(fit) {
  ranking <- fit$ranking
  rows <- ranking$standing != "always"
  scores <- ranking$score[rows]
  merit <- replace(-tied_ranks(ranking[rows, ]), ranking$standing[rows] != "ranked", NA)
  new_ballot(
    ranking$feature[rows], merit, scores, min(fit$kept, sum(!is.na(merit))),
    always = ranking$feature[!rows], is_complete = TRUE, is_subset = fit$is_subset
  )
}

#' @param ranking Rows of a fit's `ranking`, without those in `always`.
#' @return A double vector that rises from the best feature, and is equal for tied ones.
#' @noRd
tied_ranks <- function(ranking) {
  # A fit that was saved without them shows its ties only in its scores.
  ranking[["shared_rank"]] %||%
    replace(-merit_in_order(ranking$score), ranking$standing != "ranked", nrow(ranking) + 1)
}

#' Find the ties in an order whose ties have been broken
#'
#' @param scores A double vector, from the best feature down.
#' @return A merit for each, which falls wherever the score changes.
#' @noRd
merit_in_order <- function(scores) {
  tied <- cpp_ties_with_last(scores)
  # Zeros that lead positive scores are probabilities too small for a double, and still in order.
  zeros <- cumsum(!scores %in% 0) == 0
  tied[zeros & isTRUE(scores[sum(zeros) + 1] > 0)] <- FALSE
  -as.double(cumsum(!tied))
}
