#' Use any R model as a classifier
#'
#' The functions are given the selected features, in the forms that [sel_custom()] describes, and
#' run in the same way: on R's thread, each call with its own seed. In new rows, a level that was
#' not seen in training is `NA`. A row for which `predict` answers `NA` gets the training shares of
#' the classes.
#'
#' @inheritSection clf_knn Every classifier
#' @param fit A function of `(x, y)` that returns a model.
#' @param predict A function of `(model, x)` that returns a label for each row, or a matrix or data
#'   frame of probabilities whose columns are named after the classes.
#' @inherit clf_knn return
#' @family classifiers
#' @examples
#' centroid <- clf_custom(
#'   fit = function(x, y) rowsum(as.matrix(x), y) / c(table(y)),
#'   predict = function(model, x) {
#'     rownames(model)[apply(x, 1, function(row) which.min(colSums((t(model) - row)^2)))]
#'   }
#' )
#' set.seed(1)
#' evaluate_methods(as_dataset(iris, "Species"), "relieff", centroid, resampling = split_cv(5))
#' @export
clf_custom <- function(fit, predict) {
  check_function(fit, c("x", "y"))
  check_function(predict, c("model", "x"))
  code <- rlang::hash(c(deparse(fit), deparse(predict)))
  new_spec("classifier", "custom", fit = fit, predict = predict, code = code)
}

#' Give new rows the levels that training had
#'
#' @param x Features, with the columns of `like`.
#' @param like The training features, or none of their rows.
#' @noRd
with_levels_of <- function(x, like) {
  if (is.data.frame(x)) {
    for (j in which(vapply(like, is.factor, NA))) {
      x[[j]] <- factor(x[[j]], levels(like[[j]]), ordered = is.ordered(like[[j]]))
    }
  }
  x
}

#' Check what a custom classifier predicted
#'
#' @param answer Its value.
#' @param rows The number of rows that it was given.
#' @param classes A character vector: the classes in training.
#' @return A matrix of probabilities, rows by `classes`.
#' @noRd
custom_probabilities <- function(answer, rows, classes) {
  if (NROW(answer) != rows || !is.atomic(answer) && !is.data.frame(answer)) {
    fail(
      "custom",
      "A custom classifier must predict each of {rows} row{?s}, not {describe(answer)}."
    )
  }
  if (NCOL(answer) > 1) {
    return(as_probabilities(answer, classes, "The custom classifier's answer", allow_na = TRUE))
  }
  labels <- as.character(if (is.data.frame(answer)) answer[[1]] else answer)
  unknown <- setdiff(labels, c(classes, NA))
  if (length(unknown) > 0) {
    fail(
      "custom",
      c(
        "A custom classifier predicted {quote_names(unknown, 3)}, which is not a class.",
        i = "Return labels, or probabilities with a column for each class."
      )
    )
  }
  outer(labels, classes, "==") + 0
}
