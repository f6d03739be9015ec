#' Choose features by a classifier's accuracy
#'
#' A wrapper searches subsets, and judges each by the accuracy of a classifier under inner
#' cross-validation. It fits the selection to that classifier, interactions and redundancy included.
#' It is slow, at \eqn{p \times} `folds` fits a step, and with few rows it overfits the folds: judge
#' it with [evaluate_methods()], never by its own accuracy.
#'
#' * `"forward"` adds the best feature for as long as that raises the accuracy.
#' * `"backward"` starts from all features, at most 1,000, and removes the least useful for as long
#'   as that does not lower it.
#' * `"best_first"` goes forward, and backs out of dead ends until its `patience` is spent.
#'
#' Every subset is judged on the same folds, which keep groups whole, and includes the features in
#' `always`. A feature's score is the accuracy with it alone. Factors and missing cells are as the
#' classifier treats them.
#'
#' @param classifier A classifier, such as [clf_knn()], or its name.
#' @param search A string: `"forward"`, `"backward"` or `"best_first"`.
#' @param folds A whole number from 2 to 100. There are fewer if there are fewer rows or groups.
#' @param balanced A logical flag: weigh rows so that each class counts alike? If not, a rare class
#'   may be ignored.
#' @inheritParams sel_cfs
#' @inherit sel_info_gain return
#' @references Kohavi R, John GH (1997). Wrappers for feature subset selection. *Artificial
#'   Intelligence* 97, 273-324.
#' @family selectors
#' @examples
#' set.seed(1)
#' select_features(am ~ ., mtcars, method = sel_wrapper("knn"))
#' @export
sel_wrapper <- function(classifier = "naive_bayes", search = "forward", folds = 5, balanced = TRUE,
                        patience = 5) {
  new_spec(
    "selector", "wrapper",
    classifier = as_spec(classifier, "classifier"),
    search = check_choice(search, c("forward", "backward", "best_first")),
    folds = check_count(folds, min = 2, max = 100),
    balanced = check_flag(balanced),
    patience = if (search == "best_first") check_count(patience, max = 1000)
  )
}

#' Baselines for a study
#'
#' `sel_all()` keeps every feature, and shows whether selection helps at all. `sel_none()` keeps
#' none. Alone, it shows what guessing the commonest class achieves; with `always`, what the
#' clinical covariates achieve without the genes. Both ignore `keep`, score every feature 0, and
#' list them by name.
#'
#' @inherit sel_info_gain return
#' @family selectors
#' @examples
#' set.seed(1)
#' evaluate_methods(as_dataset(mtcars, "am"), c("all", "none", "anova"), "knn", always = "mpg",
#'                  resampling = split_cv(4))
#' @export
sel_all <- function() {
  new_spec("selector", "all")
}

#' @rdname sel_all
#' @export
sel_none <- function() {
  new_spec("selector", "none")
}
