#' @keywords internal
#' @useDynLib featsemble, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @importFrom rlang .data %||%
"_PACKAGE"
