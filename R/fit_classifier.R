#' Select features and train a classifier on them
#'
#' The result holds the selection and the model, as plain data that [saveRDS()] keeps whole. It
#' predicts new rows by column name, and needs only the selected columns. To know how well it will
#' do, give the same settings to [evaluate_methods()].
#'
#' @inheritParams select_features
#' @param classifier A classifier, such as [clf_knn()], or its name.
#' @param vote `NULL` for one model on the selected features. Or a string, for one model for each
#'   member of an ensemble: the `rule` of [clf_vote()], for which this is short.
#' @param ... For `predict()`, not used. Otherwise the arguments from `classifier` on.
#' @param object A model from `fit_classifier()`.
#' @param newdata A data frame, matrix, sparse matrix or dataset.
#' @param type A string: `"class"`, `"prob"`, or for a vote `"members"`.
#' @return `fit_classifier()`: a model, whose `selection` is the fit from [select_features()].
#'   [selected_features()] gives the features that it needs: for a vote, those of any member.
#'
#'   `predict()`: a factor with the training levels, or a matrix with a column of probabilities for
#'   each of them, or a data frame with a factor for each member. Members are named after their
#'   selectors, and numbered by resample.
#' @seealso [classification_metrics()] scores predictions.
#' @examples
#' training <- seq(1, 150, by = 2)
#' set.seed(1)
#' model <- fit_classifier(Species ~ ., iris[training, ], "naive_bayes", keep = 2)
#' model
#' confusion_matrix(iris$Species[-training], predict(model, iris[-training, ]))
#'
#' filters <- ensemble(c("anova", "relieff", "mrmr"))
#' voters <- fit_classifier(Species ~ ., iris[training, ], "knn", filters, keep = 2, vote = "sum")
#' predict(voters, iris[c(2, 78, 134), ], type = "members")
#' @export
fit_classifier <- function(x, ...) {
  UseMethod("fit_classifier")
}

#' @rdname fit_classifier
#' @export
fit_classifier.default <- function(x, y, classifier = "forest", method = ensemble(),
                                   keep = NULL, always = NULL, vote = NULL, group = NULL,
                                   threads = NULL, identifiers = "drop", ...) {
  check_no_dots(...)
  classifier <- with_vote(as_spec(classifier, "classifier"), vote)
  problem <- problem_from(split_target(x, y, substitute(y)), always, group, identifiers)
  train_model(problem, classifier, method, keep, threads)
}

#' @rdname fit_classifier
#' @export
fit_classifier.formula <- function(formula, data, classifier = "forest", method = ensemble(),
                                   keep = NULL, always = NULL, vote = NULL, group = NULL,
                                   threads = NULL, identifiers = "drop", ...) {
  check_no_dots(...)
  classifier <- with_vote(as_spec(classifier, "classifier"), vote)
  problem <- problem_from(read_formula(formula, data, always, group), always, group, identifiers)
  train_model(problem, classifier, method, keep, threads)
}

#' @rdname fit_classifier
#' @export
fit_classifier.featsemble_dataset <- function(x, ..., group = x$group) {
  fit_classifier(x$x, dataset_labels(x), ..., group = group)
}

#' @param problem A list from [prepare_problem()].
#' @inheritParams fit_classifier
#' @return A list of plain data. `prototype` holds the needed columns without their rows, and
#'   `first_seen` the level numbers in the order that training met them. There is one `trained`
#'   model, or a `committee`: by model, what was `trained`, its `positions` in the prototype and its
#'   `weights`; and by member, `model_of`.
#' @noRd
train_model <- function(problem, classifier, method, keep, threads) {
  method <- as_spec(method, "selector")
  check_voters(classifier, method)
  seed <- draw_seed()
  selection <- run_selection(problem, method, keep, threads, seed, list(classifier))
  committee <- if (is_vote(classifier)) form_committee(problem, selection, seed, threads)
  sets <- committee$columns %||%
    list(ascending(selection$ranking$column[seq_len(selection$always + count_kept(selection))]))
  trained <- train_each(problem, base_classifier(classifier), sets, seed, threads)
  columns <- ascending(unlist(sets))
  positions <- ascending(problem$order[columns])
  prototype <- if (any(vapply(trained, is_custom_model, NA))) {
    take_rows(copy_sample(problem, problem$weights, columns)$x, integer())
  } else if (is.data.frame(problem$x)) {
    cpp_emptied(problem$x, positions, problem$names[positions])
  } else {
    cells <- if (isS4(problem$x)) problem$x@x else problem$x
    matrix(cells[0], 0, length(positions), dimnames = list(NULL, problem$names[positions]))
  }
  model <- list(
    format_version = 1L,
    classifier = classifier,
    selection = selection,
    prototype = if (isS4(prototype)) as.matrix(prototype) else prototype,
    levels = levels(problem$y),
    first_seen = unique(as.integer(labels_in_use(problem)))
  )
  if (is.null(committee)) {
    model$trained <- trained[[1]]
  } else {
    own <- lapply(sets, function(set) sort(match(problem$order[set], positions)))
    model$committee <- c(list(trained = trained, positions = own), committee[-1])
  }
  structure(model, class = "featsemble_model")
}

#' Train a classifier on each of some sets of features
#'
#' @inheritParams train_model
#' @param sets A list of ascending columns of the core's table.
#' @param seed A number from [draw_seed()].
#' @return A list of trained models.
#' @noRd
train_each <- function(problem, classifier, sets, seed, threads) {
  in_r <- classifier$name == "custom" & lengths(sets) > 0
  trained <- vector("list", length(sets))
  trained[in_r] <- lapply(sets[in_r], function(columns) {
    sample <- copy_sample(problem, problem$weights, columns)
    model <- run_custom("classifier", seed, classifier$fit(sample$x, sample$y))
    list(custom = model, seed = seed, is_sparse = isS4(sample$x))
  })
  run <- start_run(problem, threads, "Training")
  trained[!in_r] <- cpp_train(problem, classifier, sets[!in_r], seed, run)
  trained
}

#' @param trained A list from [train_each()], for one model.
#' @noRd
is_custom_model <- function(trained) {
  "custom" %in% names(trained)
}

#' @export
selected_features.featsemble_model <- function(x, ...) { # nolint: object_name_linter.
  check_no_dots(...)
  if (is.null(x$committee)) {
    return(selected_features(x$selection))
  }
  intersect(x$selection$ranking$feature, as.character(colnames(x$prototype)))
}

#' @export
print.featsemble_model <- function(x, ...) {
  features <- fit_list(shorten(selected_features(x), 20), 200)
  writeLines(c(
    paste("Model: ", format(base_classifier(x$classifier))),
    overview(x$selection, count_kept(x$selection)),
    if (!is.null(x$committee)) vote_lines(x),
    if (nzchar(features)) strwrap(features, width = 80, initial = "Uses:   ", prefix = "        ")
  ))
  invisible(x)
}
