#' Classify by a random forest
#'
#' Many deep trees, each grown on a bootstrap sample, classify together. A forest needs no scaling
#' and little tuning, finds interactions, and bears irrelevant features well, so it is the default
#' of [fit_classifier()]. For the same reason it is a lenient judge of a selection.
#'
#' The trees are those of [sel_forest()]: a node draws `mtry` features and takes the split that most
#' lowers the Gini impurity. A cut lies midway between the node's two neighbouring values. Class
#' \eqn{c} has the probability \eqn{\frac{1}{T} \sum_t p_{tc}}, where \eqn{p_{tc}} is its share of
#' the leaf that the row reaches in tree \eqn{t}. Where leaves are pure, that is its share of the
#' trees' votes. On numbers, this is the ranger package's forest with
#' `probability = TRUE, min.node.size = 1`.
#'
#' Time is about proportional to `trees` \eqn{\times} `mtry` \eqn{\times\, n \log n}. The model
#' takes about 32 bytes for each split, and one that would pass 8 GB is refused.
#'
#' @section Factors and missing cells:
#' A split divides a factor's levels into two sets, as in [sel_forest()]. Missing cells go to the
#' side where they gain more, or form a side of their own. Levels and missing cells that a node has
#' not seen go to its larger side.
#'
#' @section Groups:
#' With `group`, trees draw whole subjects.
#'
#' @inheritSection clf_knn Every classifier
#' @inheritParams sel_forest
#' @inherit clf_knn return
#' @references Breiman L (2001). Random forests. *Machine Learning* 45, 5-32.
#' @family classifiers
#' @examples
#' set.seed(1)
#' model <- fit_classifier(Species ~ ., iris, clf_forest(trees = 200), method = "all")
#' predict(model, iris[c(1, 71, 134), ], type = "prob")
#' @export
clf_forest <- function(trees = 500, mtry = NULL, min_node_size = 1) {
  new_forest_spec("classifier", "forest", trees, mtry, min_node_size)
}

#' Classify by a pruned gain-ratio tree
#'
#' One decision tree in the manner of C4.5, the usual tree in studies of feature selection. It is
#' quick, needs no scaling and draws nothing at random, but [clf_forest()] is usually more accurate
#' and has better probabilities: here they are the class shares of one leaf, and often 0 or 1.
#'
#' At a node of \eqn{n} rows, each feature offers its split with the most information gain, less
#' \eqn{\log_2(m) / n} for the \eqn{m} splits that it could choose from. Of the offers with at least
#' the average gain, the node takes the one with the highest gain ratio: the gain over the entropy
#' of the two sides' sizes. A tie goes to the feature whose name sorts first. Each side needs
#' `min_leaf_size` rows, and for a numeric feature also a tenth of \eqn{n} over the number of
#' classes, or 25 if that is less. The cut is the largest training value that is not past the middle
#' of the node's two neighbouring values.
#'
#' Pruning expects a leaf to err at the upper confidence limit of its training error rate. From the
#' leaves up, a subtree gives way to a leaf, or to its larger branch, unless it is expected to make
#' fewer errors.
#'
#' Time is proportional to \eqn{np} times the depth, which is usually about \eqn{\log n}.
#'
#' @section Factors and missing cells:
#' On numbers and two-level factors without missing cells, the rules are those of C4.5 release 8, as
#' in Weka's J48. Otherwise the tree differs, because every split has two sides and a row takes one:
#'
#' * C4.5 gives each level of a factor a branch. Here the \eqn{k} levels are divided into two sets,
#'   searched for as in [sel_forest()], with the penalty for \eqn{m = 2^{k - 1} - 1} splits. The
#'   factor can be split again further down.
#' * As in C4.5, rows with a missing cell add nothing to a feature's gain, and are a third side in
#'   the entropy that divides it. But C4.5 then sends a fraction of each such row down every branch.
#'   Here it goes whole to the larger side, in training and in prediction.
#' * A level that a node has not seen goes to the larger side too.
#'
#' @inheritSection clf_knn Every classifier
#' @param confidence A number above 0 and at most 0.5: the chance that a leaf's error rate is above
#'   its limit. A smaller one prunes more.
#' @param min_leaf_size A whole number: the fewest training rows in a leaf.
#' @inherit clf_knn return
#' @references Quinlan JR (1993). *C4.5: Programs for Machine Learning*. Morgan Kaufmann.
#'
#'   Quinlan JR (1996). Improved use of continuous attributes in C4.5. *Journal of Artificial
#'   Intelligence Research* 4, 77-90.
#' @family classifiers
#' @examples
#' model <- fit_classifier(Species ~ ., iris, "tree", method = "all")
#' confusion_matrix(iris$Species, predict(model, iris))
#' @export
clf_tree <- function(confidence = 0.25, min_leaf_size = 2) {
  new_spec(
    "classifier", "tree",
    confidence = check_number(confidence, above = 0, max = 0.5),
    min_leaf_size = check_count(min_leaf_size, max = 1000000000L)
  )
}
