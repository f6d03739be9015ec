#' Select features and train a classifier on them
#'
#' The result holds the selection and the model, as plain data that [saveRDS()] keeps whole. It
#' predicts new rows by column name, and needs only the selected columns. To know how well it will
#' do, give the same settings to [evaluate_methods()].
#'
#' @inheritParams select_features
#' @param classifier A classifier, such as [clf_knn()], or its name.
#' @param ... For `predict()`, not used. Otherwise the arguments from `classifier` on.
#' @param object A model from `fit_classifier()`.
#' @param newdata A data frame, matrix, sparse matrix or dataset.
#' @param type A string: `"class"` or `"prob"`.
#' @return `fit_classifier()`: a model, whose `selection` is the fit from [select_features()].
#'   [selected_features()] gives its features.
#'
#'   `predict()`: a factor with the training levels, or a matrix with a column of probabilities for
#'   each of them.
#' @seealso [classification_metrics()] scores predictions.
#' @examples
#' training <- seq(1, 150, by = 2)
#' set.seed(1)
#' model <- fit_classifier(Species ~ ., iris[training, ], "naive_bayes", keep = 2)
#' model
#' confusion_matrix(iris$Species[-training], predict(model, iris[-training, ]))
#' @export
fit_classifier <- function(x, ...) {
  UseMethod("fit_classifier")
}

#' @rdname fit_classifier
#' @export
fit_classifier.default <- function(x, y, classifier = "forest", method = ensemble(),
                                   keep = keep_log2(), always = NULL, group = NULL, threads = NULL,
                                   identifiers = "drop", ...) {
  check_no_dots(...)
  classifier <- as_spec(classifier, "classifier")
  problem <- problem_from(split_target(x, y, substitute(y)), always, group, identifiers)
  train_model(problem, classifier, method, keep, threads)
}

#' @rdname fit_classifier
#' @export
fit_classifier.formula <- function(formula, data, classifier = "forest", method = ensemble(),
                                   keep = keep_log2(), always = NULL, group = NULL, threads = NULL,
                                   identifiers = "drop", ...) {
  check_no_dots(...)
  classifier <- as_spec(classifier, "classifier")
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
#' @return A list of plain data. `prototype` holds the selected columns without their rows.
#' @noRd
train_model <- function(problem, classifier, method, keep, threads) {
  seed <- draw_seed()
  selection <- run_selection(problem, method, keep, threads, seed)
  problem$columns <- sort(selection$ranking$column[seq_len(
    selection$always + count_kept(selection)
  )])
  problem$always <- integer()
  prototype <- copy_cells(problem, integer(), sort(problem$order[problem$columns]))
  learns_in_r <- classifier$name == "custom" && length(problem$columns) > 0
  if (learns_in_r) {
    sample <- copy_sample(problem, problem$weights, problem$columns)
    prototype <- take_rows(sample$x, integer())
  }
  trained <- if (learns_in_r) {
    list(custom = run_custom("classifier", seed, classifier$fit(sample$x, sample$y)), seed = seed)
  } else {
    cpp_train(problem, classifier, seed, start_run(problem, threads, "Training"))
  }
  model <- list(
    format_version = 1L,
    classifier = classifier,
    selection = selection,
    prototype = if (isS4(prototype)) as.matrix(prototype) else prototype,
    levels = levels(problem$y),
    trained = trained
  )
  structure(model, class = "featsemble_model")
}

#' @rdname fit_classifier
#' @export
predict.featsemble_model <- function(object, newdata, type = "class", threads = NULL, ...) {
  check_no_dots(...)
  check_choice(type, c("class", "prob"))
  if (!missing(newdata) && inherits(newdata, "featsemble_dataset")) {
    newdata <- newdata$x
  }
  x <- features_for_model(newdata, object$prototype, nrow(object$selection$ranking))
  result <- if (nrow(x) == 0) {
    list(predicted = integer(), prob = matrix(0, 0, length(object$levels)))
  } else if ("custom" %in% names(object$trained)) {
    classify_in_r(object, x)
  } else {
    classify_in_core(object, x, threads)
  }
  if (type == "class") {
    return(structure(result$predicted, levels = object$levels, class = "factor"))
  }
  structure(result$prob, dimnames = list(NULL, object$levels))
}

#' @param model A model.
#' @param x Features from [features_for_model()].
#' @inheritParams fit_classifier
#' @return A list of the `predicted` level numbers and their `prob`abilities.
#' @noRd
classify_in_core <- function(model, x, threads) {
  stand_in <- if (ncol(x) == 0) matrix(0, nrow(x))
  problem <- prepare_problem(stand_in %||% x, identifiers = "keep", labelled = FALSE)
  problem$columns <- seq_len(ncol(x))
  levels(problem$y) <- model$levels
  cpp_classify(problem, model$trained, start_run(problem, threads, "Classifying"))
}

#' @inherit classify_in_core params return
#' @noRd
classify_in_r <- function(model, x) {
  x <- with_levels_of(x, model$prototype)
  answer <- run_custom(
    "classifier",
    model$trained$seed,
    model$classifier$predict(model$trained$custom, x)
  )
  counts <- sort(model$selection$classes, decreasing = TRUE)
  seen <- custom_probabilities(answer, nrow(x), names(model$selection$classes))
  prob <- matrix(0, nrow(x), length(model$levels))
  prob[, match(names(model$selection$classes), model$levels)] <- seen
  columns <- match(names(counts), model$levels)
  unusable <- !(rowSums(prob) > 0) %in% TRUE
  prob[unusable, columns] <- rep(counts, each = sum(unusable))
  prob <- prob / rowSums(prob)
  list(predicted = columns[max.col(prob[, columns, drop = FALSE], "first")], prob = prob)
}

#' Give new data the columns and coding of the training data
#'
#' @inheritParams find_in_newdata
#' @param prototype The training columns, without their rows.
#' @noRd
features_for_model <- function(newdata, prototype, trained) {
  wanted <- as.character(colnames(prototype))
  positions <- find_in_newdata(newdata, wanted, trained)
  is_whole <- identical(positions, seq_len(ncol(newdata)))
  x <- as_features(if (is_whole) newdata else take_columns(newdata, positions), "newdata")
  if (length(wanted) == 0) {
    return(matrix(0, nrow(x), 0))
  }
  if (!identical(colnames(x), wanted)) {
    colnames(x) <- wanted
  }
  if (is.matrix(prototype) && !is.data.frame(x)) {
    return(x)
  }
  x <- as_features(conform_frame(x, prototype))
  if (is.matrix(prototype)) as.matrix(x) else x
}

#' @export
selected_features.featsemble_model <- function(x, ...) { # nolint: object_name_linter.
  check_no_dots(...)
  selected_features(x$selection)
}

#' @export
print.featsemble_model <- function(x, ...) {
  features <- toString(shorten(selected_features(x), 20), width = 210)
  writeLines(c(
    paste("Model: ", format(x$classifier)),
    overview(x$selection, count_kept(x$selection)),
    if (nzchar(features)) strwrap(features, width = 80, prefix = "        ")
  ))
  invisible(x)
}
