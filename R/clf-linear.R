#' Classify by the linear discriminant
#'
#' Takes each class to be normal, with a mean \eqn{m_k} of its own and a covariance \eqn{C} that all
#' share, so that
#' \deqn{P(k \mid x) \propto \pi_k \exp(x' C^{-1} m_k - m_k' C^{-1} m_k / 2),}
#' where \eqn{\pi_k} is the class's share of the training rows. It is quick, needs no tuning, and
#' does well on few rows. Its probabilities are too extreme when there are many features.
#'
#' On columns scaled to a standard deviation of 1, \eqn{C = (1 - s) S + s v I}, where \eqn{S} is the
#' pooled covariance within classes and \eqn{v} its mean variance, or 0.001 if that is more. With
#' \eqn{p} columns, and \eqn{d} distinct rows less one for each class, the default shrinkage is:
#'
#' * \eqn{s = 0} if \eqn{p \le d / 2}. The probabilities are then those of `MASS::lda()`.
#' * Otherwise the oracle approximating shrinkage of Chen and others, up to 1:
#'   \deqn{s = \frac{(1 - 2/p) \, \mathrm{tr}(S^2) + \mathrm{tr}(S)^2}
#'     {(d + 1 - 2/p) \, (\mathrm{tr}(S^2) - \mathrm{tr}(S)^2 / p)}.}
#'
#' Any shrinkage is raised to \eqn{10^{-6}} if columns are collinear, as a factor's indicators are:
#' that is, if the class and the other columns leave under \eqn{10^{-8}} of one's variance.
#'
#' Time is proportional to \eqn{np \min(n, p)}. The one matrix is \eqn{\min(n, p)} square, and that
#' may be at most 15,000.
#'
#' @section Factors and missing cells:
#' A numeric or two-level feature is one column, in which missing cells take the training mean. A
#' factor of more levels has an indicator column for each, and its missing cells take the commonest
#' level. A level not seen in training sets no indicator. Constant features are left out, and sparse
#' columns stay sparse.
#'
#' @inheritSection clf_knn Every classifier
#' @param shrinkage A number from 0 to 1: \eqn{s}. `NULL` chooses it by the rule below.
#' @inherit clf_knn return
#' @references Fisher RA (1936). The use of multiple measurements in taxonomic problems. *Annals of
#'   Eugenics* 7, 179-188.
#'
#'   Chen Y, Wiesel A, Eldar YC, Hero AO (2010). Shrinkage algorithms for MMSE covariance
#'   estimation. *IEEE Transactions on Signal Processing* 58, 5016-5029.
#' @family classifiers
#' @examples
#' model <- fit_classifier(Species ~ ., iris, "lda", method = "all")
#' confusion_matrix(iris$Species, predict(model, iris))
#' @export
clf_lda <- function(shrinkage = NULL) {
  new_spec(
    "classifier", "lda",
    shrinkage = if (!is.null(shrinkage)) check_number(shrinkage, min = 0, max = 1)
  )
}

#' Classify by a support vector machine
#'
#' Finds the boundary with the widest margin between each pair of classes, by minimising
#' \deqn{\frac{1}{2} \|w\|^2 + C \sum_i \max(0, 1 - y_i (w \cdot \phi(x_i) + b)).}
#' The linear kernel suits data with many features. The radial one,
#' \eqn{\phi(x) \cdot \phi(z) = \exp(-\gamma \|x - z\|^2)}, draws curved boundaries and suits a few
#' relevant features. Numeric features are scaled to a standard deviation of 1, and indicators stay
#' 0 or 1. The pairs vote, and a tie goes to the class that came first in training. On numeric data
#' this is the model of `e1071::svm()`, with margins accurate to 0.001. Like that, the linear
#' kernel may stop short of this at a `cost` in the thousands, if the classes overlap.
#'
#' A pair's log odds are its decision value times a slope. That is fitted, as by Platt but with no
#' offset, to decisions on rows held out in three random folds, which keep groups whole; folds stop
#' once 300 rows have been held out, or fewer with many classes. A class's probability is
#' proportional to 1 over the sum of all classes' odds against it (Price and others). If that puts
#' other classes above the winner of the vote, it shares evenly with them, and leads by a hair. So
#' the likeliest class is always the machine's label, and only the probabilities depend on the seed.
#'
#' The linear kernel takes some passes over the non-zero cells for each class, more at a larger
#' `cost`, and memory proportional to those cells. The radial one takes time proportional to
#' \eqn{n^2 p}, and its model holds the support vectors. Kernel values take at most 512 MB for each
#' thread, and as much again for all. The limits are 500 classes; 100,000 rows for the radial
#' kernel; and 250 million weights, one for each column and pair of classes, for the linear.
#'
#' @inheritSection clf_lda Factors and missing cells
#' @inheritSection clf_knn Every classifier
#' @param kernel A string: `"linear"` or `"rbf"`.
#' @param cost A number from 0.0001 to 10,000: \eqn{C}, the price of a margin's shortfall.
#' @param gamma A number above 0, for the radial kernel only. `NULL` is 1 over the number of
#'   features that are not constant.
#' @inherit clf_knn return
#' @references Cortes C, Vapnik V (1995). Support-vector networks. *Machine Learning* 20, 273-297.
#'
#'   Fan RE, Chen PH, Lin CJ (2005). Working set selection using second order information for
#'   training support vector machines. *Journal of Machine Learning Research* 6, 1889-1918.
#'
#'   Platt J (1999). Probabilistic outputs for support vector machines and comparisons to
#'   regularized likelihood methods. *Advances in Large Margin Classifiers*, 61-74.
#'
#'   Price D, Knerr S, Personnaz L, Dreyfus G (1994). Pairwise neural network classifiers with
#'   probabilistic outputs. *Advances in Neural Information Processing Systems* 7, 1109-1116.
#' @family classifiers
#' @examples
#' set.seed(1)
#' model <- fit_classifier(Species ~ ., iris, clf_svm("rbf"), method = "all")
#' predict(model, iris[c(1, 71, 134), ], type = "prob")
#' @export
clf_svm <- function(kernel = "linear", cost = 1, gamma = NULL) {
  check_choice(kernel, c("linear", "rbf"))
  if (kernel == "linear" && !is.null(gamma)) {
    fail("argument", "`gamma` is for the radial kernel. Set `kernel = \"rbf\"`, or leave it out.")
  }
  new_spec(
    "classifier", "svm",
    kernel = kernel,
    cost = check_number(cost, min = 1e-4, max = 1e4),
    gamma = if (!is.null(gamma)) check_number(gamma, above = 0, max = 1e6)
  )
}

#' Classify by penalised logistic regression
#'
#' Fits a logistic model, or a multinomial one for more than two classes, with the elastic net
#' penalty. It gives well calibrated probabilities, and works with far more features than rows. On
#' columns scaled to a standard deviation of 1, it minimises
#' \deqn{-\frac{1}{n} \log L + \lambda \sum_j \left(\alpha |\beta_j| +
#'   \frac{1 - \alpha}{2} \beta_j^2\right),}
#' as `glmnet::glmnet()` does. Intercepts have no penalty.
#'
#' The default \eqn{\lambda} is \eqn{0.2 \sqrt{p} / n} for \eqn{p} columns, and at most 0.05. It is
#' slight where rows are plentiful and firm on wide data, so that it seldom needs tuning.
#'
#' It takes some passes over the non-zero cells for each class, more at a smaller penalty. The model
#' keeps only the columns that have a coefficient.
#'
#' @inheritSection clf_lda Factors and missing cells
#' @inheritSection clf_knn Every classifier
#' @param alpha A number from 0 to 1: the lasso's share of the penalty, the rest being ridge.
#' @param lambda A number of at least 0: the size of the penalty. `NULL` chooses it by the rule
#'   below. At 0, classes that a plane separates have no best fit, and get extreme probabilities.
#' @inherit clf_knn return
#' @inherit sel_lasso references
#' @family classifiers
#' @examples
#' model <- fit_classifier(am ~ ., mtcars, "logistic", method = "all")
#' predict(model, mtcars[1:5, ], type = "prob")
#' @export
clf_logistic <- function(alpha = 0.5, lambda = NULL) {
  new_spec(
    "classifier", "logistic",
    alpha = check_number(alpha, min = 0, max = 1),
    lambda = if (!is.null(lambda)) check_number(lambda, min = 0, max = 1e6)
  )
}
