#' Rank and select features
#'
#' Runs a selector or an ensemble on labelled data, and keeps the best features. Given only the
#' data, it runs the recommended [ensemble()], chooses how many to keep, and says so if nothing
#' stands out from noise.
#'
#' To judge a selection by a classifier's accuracy, use [evaluate_methods()]. Selecting on
#' all rows and then cross-validating flatters the result, greatly so on wide data.
#'
#' @section Data:
#' Integer and double columns are numeric; so are dates, times and durations, in seconds. Factor,
#' character and logical columns are nominal, and each is one feature whatever its levels. Missing
#' cells are allowed everywhere, and never remove their row from other features. Infinite values
#' are an error. A sparse matrix stays sparse.
#'
#' Names stay as typed and must be unique; a column without one is called `V` and its position.
#' Neither the order of the columns nor the way they are stored changes the result.
#'
#' Rows without a label are dropped, with a message. Numeric labels must be whole. More than 20
#' different numbers, with fewer than four rows to each, are taken for a continuous target and
#' refused unless they are a factor. There may be up to 10,000 classes.
#'
#' @section Memory:
#' A job's memory is estimated before it starts, and one that cannot fit in what the system has
#' available is refused with the estimate. The option `featsemble.memory` sets another limit, in
#' bytes besides the data, such as a container's or a scheduler's; `Inf` lifts it.
#'
#' @section Ties and randomness:
#' Scores within a relative \eqn{10^{-9}} are tied, and share their mean rank inside an ensemble.
#' Where an order is needed, the larger ANOVA \eqn{F} statistic goes first, and then the name in
#' byte order. The same [set.seed()] gives identical results on any number of threads.
#'
#' Long runs show a progress bar, and stop at Ctrl-C.
#'
#' @param x The features: a data frame (tibble and data.table included), a numeric or logical
#'   matrix, or a sparse matrix from the Matrix package. Or a dataset, which brings its own `y` and
#'   `group`.
#' @param y The class labels: a factor, or a character, logical or whole-number vector. Or a string
#'   that names the column of `x` that holds them.
#' @param formula A formula such as `Class ~ .` or `Class ~ . - id`. It may add and remove columns.
#' @param data A data frame or matrix with the columns of `formula`.
#' @param method A selector, such as [sel_relieff()], its name, or an [ensemble()].
#' @param keep A threshold, such as [keep_fraction()], or a whole number of features. `NULL` is
#'   [keep_auto()] for the default ensemble, and the quicker [keep_log2()] for selectors that you
#'   name. Methods that choose a subset ignore it.
#' @param always A character vector of features that must stay, such as clinical covariates. They
#'   come first and do not count towards `keep`. Searches start from them.
#' @param group For data with several rows per subject: a vector of each row's subject, or a string
#'   that names the column with it. Resampling then keeps subjects whole.
#' @param threads A whole number. The default is the option `featsemble.threads`, or else the
#'   cores that the process is granted; see [parallel_runs].
#' @param identifiers A string. With `"drop"`, a nominal column with its own level on over 90% of
#'   the rows is set aside, with a message: it would look perfect and predict nothing. `"keep"`
#'   ranks it like any other.
#' @param ... The arguments from `method` on.
#' @return A fit, which is plain data that can be saved. See [selected_features()],
#'   [feature_ranking()], [predict.featsemble_fit()], [summary.featsemble_fit()] and
#'   [plot.featsemble_fit()].
#' @examples
#' fit <- select_features(Species ~ ., iris)
#' fit
#' selected_features(fit)
#'
#' select_features(mtcars[-9], mtcars$am, method = "relieff", keep = 3, always = "mpg")
#' @export
select_features <- function(x, ...) {
  UseMethod("select_features")
}

#' @rdname select_features
#' @export
select_features.default <- function(x, y, method = ensemble(), keep = NULL, always = NULL,
                                    group = NULL, threads = NULL, identifiers = "drop", ...) {
  check_no_dots(...)
  problem <- problem_from(split_target(x, y, substitute(y)), always, group, identifiers)
  run_selection(problem, method, keep, threads)
}

#' @rdname select_features
#' @export
select_features.formula <- function(formula, data, method = ensemble(), keep = NULL,
                                    always = NULL, group = NULL, threads = NULL,
                                    identifiers = "drop", ...) {
  check_no_dots(...)
  problem <- problem_from(read_formula(formula, data, always, group), always, group, identifiers)
  run_selection(problem, method, keep, threads)
}

#' @rdname select_features
#' @export
select_features.featsemble_dataset <- function(x, ..., group = x$group) {
  select_features(x$x, dataset_labels(x), ..., group = group)
}
