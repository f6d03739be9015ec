#' The worked example of Demsar (2006)
#'
#' The AUC of four variants of C4.5 on 14 data sets. The paper prints 0.975 twice for `voting` but
#' ranks the two apart, so one is 0.9751 here.
#'
#' @return A numeric matrix of data sets by methods.
#' @source Table 6 of Demsar, J. (2006). Statistical comparisons of classifiers over multiple data
#'   sets. *Journal of Machine Learning Research* 7, 1-30.
#' @examples
#' demsar_auc()
#' @export
demsar_auc <- function() {
  auc <- rbind(
    adult = c(0.763, 0.768, 0.771, 0.798),
    breast_cancer = c(0.599, 0.591, 0.590, 0.569),
    wisconsin = c(0.954, 0.971, 0.968, 0.967),
    cmc = c(0.628, 0.661, 0.654, 0.657),
    ionosphere = c(0.882, 0.888, 0.886, 0.898),
    iris = c(0.936, 0.931, 0.916, 0.931),
    liver = c(0.661, 0.668, 0.609, 0.685),
    lung_cancer = c(0.583, 0.583, 0.563, 0.625),
    lymphography = c(0.775, 0.838, 0.866, 0.875),
    mushroom = c(1, 1, 1, 1),
    primary_tumor = c(0.940, 0.962, 0.965, 0.962),
    rheum = c(0.619, 0.666, 0.614, 0.669),
    voting = c(0.972, 0.981, 0.9751, 0.975),
    wine = c(0.957, 0.978, 0.946, 0.970)
  )
  colnames(auc) <- c("C4.5", "C4.5+m", "C4.5+cf", "C4.5+m+cf")
  auc
}
