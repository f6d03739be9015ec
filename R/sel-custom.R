#' Use your own function as a selector
#'
#' Wraps any R function so that it works wherever a built-in selector does, inside nested and
#' resampled ensembles too.
#'
#' The function is given the rows of its sample, with bootstrap copies repeated: `x` is a matrix,
#' sparse matrix or plain data frame, as the data were, and `y` is a factor. Text columns arrive as
#' factors, and factors have only the levels that occur. Features in `always` are among the columns.
#' If the function has an argument `group`, that is given each row's subject as an integer, or
#' `NULL`.
#'
#' It runs on R's own thread, one call at a time. Each call has its own seed, which follows from
#' [set.seed()], so a random function gives the same results on any number of threads.
#'
#' @param fun A function of `(x, y)` that returns either
#'   * scores, higher being better: one for each column of `x`, or a named vector. Features with
#'     `NA` or no score rank last.
#'   * names of features, best first. These are a subset: they are the selection whatever `keep`
#'     says, and their score is their place counted from the end.
#' @inherit sel_info_gain return
#' @family selectors
#' @examples
#' kruskal <- sel_custom(function(x, y) sapply(x, function(v) kruskal.test(v, y)$statistic[[1]]))
#' select_features(Species ~ ., iris, method = ensemble(list(kruskal = kruskal, "relieff")))
#' @export
sel_custom <- function(fun) {
  check_function(fun, c("x", "y"))
  # The code stands for the function when seeds are derived.
  new_spec("selector", "custom", fun = fun, code = rlang::hash(deparse(fun)))
}

#' Check what a custom selector returned
#'
#' @param answer Its value.
#' @param features A character vector: the names of the columns that it was given.
#' @return A score or `NA` for each of `features`.
#' @noRd
custom_scores <- function(answer, features) {
  if (is.character(answer)) {
    answer <- stats::setNames(rev(seq_along(answer)), answer)
  } else if (!is.numeric(answer) || is.array(answer) && max(dim(answer)) < length(answer)) {
    fail("custom", "A custom selector must return scores or feature names, not {describe(answer)}.")
  }
  names <- if (is.matrix(answer)) dimnames(answer)[[which.max(dim(answer))]] else names(answer)
  if (is.null(names)) {
    if (length(answer) != length(features)) {
      fail("custom", c(
        "A custom selector returned {length(answer)} score{?s} for {length(features)} feature{?s}.",
        i = "Return one for each column, or name them."
      ))
    }
    return(as.double(answer))
  }
  if (!all(names %in% features)) {
    fail("custom", c(
      "A custom selector returned unknown features: {quote_names(setdiff(names, features))}.",
      i = if (length(names) == length(features)) "`unname()` matches scores by position."
    ))
  }
  if (anyDuplicated(names)) {
    fail("custom", "A custom selector returned {quote_names(names[duplicated(names)])} twice.")
  }
  as.double(answer)[match(features, names)]
}
