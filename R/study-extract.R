#' Get a study's predictions
#'
#' @param study A study from [evaluate_methods()].
#' @param dataset A string: the name of one data set, or `NULL` for all.
#' @return A data frame with a row for each test row of each split, under each `dataset`, `method`,
#'   `keep` and `classifier`: its `split`, its `row` in the data set, its `truth` and `predicted`
#'   labels as text, and `prob_positive` where the data set has a positive class. For one data set,
#'   `prob_` and a label also gives the probability of each class. Under [split_given()], test rows
#'   are numbered on from the training rows.
#' @examples
#' set.seed(1)
#' study <- evaluate_methods(as_dataset(iris, "Species"), "anova", "knn")
#' predictions <- study_predictions(study)
#' head(predictions)
#' confusion_matrix(predictions$truth, predictions$predicted)
#' @export
study_predictions <- function(study, dataset = NULL) {
  check_study(study)
  names <- if (is.null(dataset)) {
    names(study$datasets)
  } else {
    choose_setting(names(study$datasets), dataset, "dataset")
  }
  cells <- study_cells(study)
  tables <- lapply(study$datasets[names], function(part) {
    labels <- levels(part$data$y)
    test <- part$splits$test
    rows <- rep(unlist(test), nrow(cells))
    prob_of <- function(label) {
      if (is.na(label)) rep(NA_real_, length(rows)) else c(part$prob[, , match(label, labels)])
    }
    # A class called "positive" gives way to the column of that name.
    by_class <- if (length(names) == 1) setdiff(labels, "positive")
    c(
      lapply(cells, rep, each = nrow(part$predicted)),
      list(
        split = rep(rep(seq_along(test), lengths(test)), nrow(cells)),
        row = rows,
        truth = as.character(part$data$y)[rows],
        predicted = labels[part$predicted],
        prob_positive = prob_of(part$positive)
      ),
      stats::setNames(lapply(by_class, prob_of), sprintf("prob_%s", by_class))
    )
  })
  data.table::setDF(data.table::rbindlist(tables, idcol = "dataset"))
}

#' Get the final features from a study
#'
#' Each split selects its own features, and the study measures the procedure, not any one set. To
#' end with one set:
#'
#' * `"refit"` runs the method once more on all rows. This is the set that the study's estimate is
#'   for. Under [split_given()] it uses the training rows.
#' * `"vote"` takes the features chosen in more than half of the splits.
#' * `"union"` and `"intersection"` take those chosen in any split, and in every split.
#' * `"best"` takes those of the split with the best result. That split was partly lucky, so its
#'   result overstates how good they are.
#'
#' @param x A study from [evaluate_methods()].
#' @param how A string: one of the above.
#' @param dataset,method,keep,classifier Strings: which of the study's to use, where it has several.
#'   `keep` may also be a number or a threshold. Only `"best"` needs the classifier.
#' @param metric A string: the metric for `"best"`, by default the study's first.
#' @inheritParams select_features
#' @param ... Not used.
#' @return A character vector, after any `always` features. It runs from the best feature down, or
#'   from the most often chosen.
#' @examples
#' set.seed(1)
#' study <- evaluate_methods(as_dataset(mtcars, "am"), "relieff", "knn", keep = 3, split_cv(5))
#' selected_features(study)
#' selected_features(study, how = "union")
#' @export
selected_features.featsemble_study <- function(x, how = "refit", # nolint: object_name_linter.
                                               dataset = NULL, method = NULL, keep = NULL,
                                               classifier = NULL, metric = NULL, threads = NULL,
                                               ...) {
  check_no_dots(...)
  check_choice(how, c("refit", "vote", "union", "intersection", "best"))
  dataset <- choose_setting(names(x$datasets), dataset, "dataset")
  method <- choose_setting(names(x$methods), method, "method")
  selections <- study_selections(x)
  keep <- choose_setting(selections$keep[selections$method == method], keep, "keep")
  part <- x$datasets[[dataset]]
  if (how == "refit") {
    return(c(part$always, refit_features(x, part, method, keep, threads)))
  }
  chosen <- part$features[selections$method == method & selections$keep == keep, ]
  if (any(vapply(chosen, is.null, NA))) {
    fail("failure", "{quote_names(method)} failed in some splits; see the study's `$failures`.")
  }
  cell <- list(dataset = dataset, method = method, keep = keep)
  c(
    part$always,
    if (how == "best") {
      chosen[[best_split(x, cell, classifier, metric)]]
    } else {
      count_votes(chosen, how)
    }
  )
}

#' @param study A study.
#' @param part One of its `datasets`.
#' @inheritParams selected_features.featsemble_study
#' @noRd
refit_features <- function(study, part, method, keep, threads) {
  study$methods <- study$methods[method]
  study$classifiers <- list(unused = clf_naive_bayes())
  job <- part
  job$problem <- suppressMessages(prepare_problem(
    part$data$x, part$data$y, if (is.null(study$preprocess)) part$always, part$data$group, "keep"
  ))
  rows <- if (study$resampling$name == "given") {
    part$splits$train
  } else {
    list(which(job$problem$weights > 0))
  }
  job$splits <- list(train = rows, test = list(integer()))
  study$resampling <- split_given()
  run <- run_job(job, study, count_threads(threads), function(done) NULL)
  selection <- match(keep, study_selections(study)$keep)
  run$features[[selection]] %||% fail("failure", "The refit failed: {run$error[selection]}")
}

#' @inheritParams refit_features
#' @param cell A list of the `dataset`, `method` and `keep` labels.
#' @inheritParams selected_features.featsemble_study
#' @noRd
best_split <- function(study, cell, classifier, metric) {
  if (study$resampling$name == "loo") {
    fail("argument", "Leave-one-out has no best split, since its predictions are pooled.")
  }
  cell$classifier <- choose_setting(names(study$classifiers), classifier, "classifier")
  cell$metric <- choose_setting(study$metrics, metric %||% study$metrics[1], "metric")
  values <- study$results$value[
    cell_keys(study$results, names(cell)) == cell_keys(cell, names(cell))
  ]
  if (all(is.na(values))) {
    fail("failure", "No split has a value of {cell$metric}.")
  }
  which.max(if (metric_directions[[cell$metric]]) values else -values)
}

#' @param chosen A list of character vectors, each best first.
#' @inheritParams selected_features.featsemble_study
#' @noRd
count_votes <- function(chosen, how) {
  features <- unique(unlist(chosen))
  index <- match(unlist(chosen), features)
  votes <- tabulate(index, length(features))
  places <- sum_by_set(sequence(lengths(chosen)), index, length(features))
  needed <- switch(how, union = 1, intersection = length(chosen), vote = length(chosen) %/% 2 + 1)
  features[order(-votes, places)[seq_len(sum(votes >= needed))]]
}
