# Applies a model from fit_classifier() to new rows.

#' @rdname fit_classifier
#' @export
predict.featsemble_model <- function(object, newdata, type = "class", threads = NULL, ...) {
  check_no_dots(...)
  check_choice(type, c("class", "prob", "members"))
  committee <- object$committee
  if (type == "members" && is.null(committee)) {
    fail("argument", c(
      '`type = "members"` needs a model for each member, but this is a single model.',
      i = 'Fit an ensemble with `vote`, as in `vote = "majority"`.'
    ))
  }
  if (!missing(newdata) && inherits(newdata, "featsemble_dataset")) {
    newdata <- newdata$x
  }
  x <- features_for_model(newdata, object)
  as_classes <- function(answer) {
    structure(answer$predicted, levels = object$levels, class = "factor")
  }
  answers <- classify_each(object, x, threads)
  if (type == "members") {
    members <- lapply(answers, as_classes)[committee$model_of]
    return(list2DF(stats::setNames(members, names(committee$model_of))))
  }
  answer <- answers[[1]]
  if (!is.null(committee) && nrow(x) > 0) {
    answer <- join_answers(object, answers, threads)
  }
  if (type == "class") {
    return(as_classes(answer))
  }
  structure(answer$prob, dimnames = list(NULL, object$levels))
}

#' @param model A model.
#' @param x Features from [features_for_model()].
#' @inheritParams fit_classifier
#' @return For each trained model its answer: a list of the `predicted` level numbers and their
#'   `prob`abilities.
#' @noRd
classify_each <- function(model, x, threads) {
  trained <- model$committee$trained %||% list(model$trained)
  positions <- model$committee$positions %||% list(seq_len(ncol(x)))
  nothing <- list(predicted = integer(), prob = matrix(0, 0, length(model$levels)))
  answers <- rep(list(nothing), length(trained))
  if (nrow(x) == 0) {
    return(answers)
  }
  in_r <- vapply(trained, is_custom_model, NA)
  if (any(in_r)) {
    known <- with_levels_of(x, model$prototype)
    answers[in_r] <- Map(trained[in_r], positions[in_r], f = function(one, own) {
      classify_in_r(model, one, take_columns(known, own))
    })
  }
  if (!all(in_r)) {
    problem <- problem_to_classify(x, model$levels)
    column_of <- replace(problem$order, problem$order, seq_along(problem$order))
    sets <- lapply(positions[!in_r], function(own) ascending(column_of[own]))
    run <- start_run(problem, threads, "Classifying")
    answers[!in_r] <- cpp_classify(problem, trained[!in_r], sets, run)
  }
  answers
}

#' @inheritParams classify_each
#' @param levels A character vector: the model's levels.
#' @return A list from [prepare_problem()].
#' @noRd
problem_to_classify <- function(x, levels) {
  stand_in <- if (ncol(x) == 0) matrix(0, nrow(x))
  problem <- unlabelled_problem(stand_in %||% x)
  levels(problem$y) <- levels
  problem
}

#' @inheritParams classify_each
#' @inheritParams is_custom_model
#' @return One answer, as from [classify_each()].
#' @noRd
classify_in_r <- function(model, trained, x) {
  predict <- base_classifier(model$classifier)$predict
  if (is.matrix(model$prototype)) {
    x <- stored_as(x, trained$is_sparse %||% isS4(x))
  }
  answer <- run_custom("classifier", trained$seed, predict(trained$custom, x))
  seen <- names(model$selection$classes)
  prob <- matrix(0, nrow(x), length(model$levels))
  prob[, match(seen, model$levels)] <- custom_probabilities(answer, nrow(x), seen)
  classes <- training_classes(model)
  unusable <- !(rowSums(prob) > 0) %in% TRUE
  prob[unusable, classes$level] <- rep(classes$rows, each = sum(unusable))
  prob <- prob / rowSums(prob)
  columns <- classes$level[order(-classes$rows)]
  list(predicted = columns[max.col(prob[, columns, drop = FALSE], "first")], prob = prob)
}

#' Give a custom classifier new rows in the kind of matrix that it was trained on
#'
#' @inheritParams classify_each
#' @param is_sparse A logical flag.
#' @noRd
stored_as <- function(x, is_sparse) {
  if (!is_sparse) {
    return(if (isS4(x)) Matrix::as.matrix(x) else as.matrix(x))
  }
  if (isS4(x)) x else as_sparse_features(Matrix::Matrix(as.matrix(x), sparse = TRUE))
}

#' @inheritParams classify_each
#' @return A list of each class's `level` number and its `rows`, in the order that training met
#'   them. A model saved without that order has the order of the levels.
#' @noRd
training_classes <- function(model) {
  levels <- match(names(model$selection$classes), model$levels)
  by_arrival <- order(match(levels, model$first_seen))
  list(level = levels[by_arrival], rows = unname(model$selection$classes)[by_arrival])
}

#' Give new data the columns and coding of the training data
#'
#' @inheritParams find_in_newdata
#' @inheritParams classify_each
#' @noRd
features_for_model <- function(newdata, model) {
  prototype <- model$prototype
  wanted <- as.character(colnames(prototype))
  is_alike <- !missing(newdata) && length(wanted) > 0 && identical(colnames(newdata), wanted)
  positions <- if (is_alike) {
    seq_along(wanted)
  } else {
    find_in_newdata(newdata, wanted, nrow(model$selection$ranking))
  }
  is_whole <- identical(positions, seq_len(ncol(newdata)))
  x <- as_features(if (is_whole) newdata else take_columns(newdata, positions), "newdata")
  if (length(wanted) == 0) {
    return(matrix(0, nrow(x), 0))
  }
  if (!identical(colnames(x), wanted)) {
    colnames(x) <- wanted
  }
  if (!is.data.frame(x) && takes_matrix(model)) x else conform_frame(x, prototype)
}

#' Can a model read a matrix as it stands, so that a sparse one need not be filled in?
#'
#' @inheritParams classify_each
#' @noRd
takes_matrix <- function(model) {
  is.matrix(model$prototype) ||
    base_classifier(model$classifier)$name != "custom" &&
      all(vapply(model$prototype, is.numeric, NA))
}
