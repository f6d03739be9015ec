# The generators behind simulate_dataset(), whose help page defines each problem.

#' @param n,p Whole numbers: the rows and features.
#' @param noise A number from 0 to 1.
#' @noRd
simulate_corral <- function(n, p, noise) {
  bits <- combinations(n, rep(list(0:1), 5))
  y <- bits[[1]] & bits[[2]] | bits[[3]] & bits[[4]]
  decoy <- xor(y, seq_len(n) %in% sample.int(n, round(n / 4)))
  list(x = nominal_frame(c(bits, list(decoy)), p), y = binary_labels(y, noise), relevant = 1:4)
}

#' @inheritParams simulate_corral
#' @noRd
simulate_xor <- function(n, p, noise) {
  bits <- combinations(n, rep(list(0:1), 2))
  list(x = nominal_frame(bits, p), y = binary_labels(bits[[1]] != bits[[2]], noise), relevant = 1:2)
}

#' @inheritParams simulate_corral
#' @noRd
simulate_parity <- function(n, p, noise) {
  bits <- combinations(n, rep(list(0:1), 3))
  list(
    x = nominal_frame(c(bits, bits), p), y = binary_labels(Reduce(`+`, bits) %% 2, noise),
    relevant = 1:3, pools = lapply(1:3, `+`, c(0, 3))
  )
}

#' @inheritParams simulate_corral
#' @noRd
simulate_led <- function(n, p, noise) {
  # The digits that leave each segment dark: top, upper left and right, middle, lower left and
  # right, bottom.
  dark <- list(c(1, 4), c(1, 2, 3, 7), c(5, 6), c(0, 1, 7), c(1, 3, 4, 5, 7, 9), 2, c(1, 4, 7))
  digit <- combinations(n, list(0:9))[[1]]
  segments <- lapply(dark, function(digits) xor(!digit %in% digits, stats::runif(n) < noise))
  list(x = nominal_frame(segments, p), y = factor(digit, 0:9), relevant = 1:7)
}

#' @inheritParams simulate_corral
#' @noRd
simulate_monk3 <- function(n, p, noise) {
  values <- lapply(c(3, 3, 2, 3, 4, 2), seq_len)
  f <- combinations(n, values)
  y <- f[[5]] == 3 & f[[4]] == 1 | f[[5]] != 4 & f[[2]] != 3
  x <- nominal_frame(Map(factor, f, values), p)
  list(x = x, y = binary_labels(y, noise), relevant = c(2, 4, 5))
}

#' @inheritParams simulate_corral
#' @param groups An even number: the groups of ten genes.
#' @noRd
simulate_sd <- function(n, p, noise, groups) {
  class <- combinations(n, list(1:3))[[1]]
  x <- normal_matrix(n, p)
  radius <- 3 / sqrt(groups / 2)
  pools <- lapply(seq_len(groups), function(group) 10 * (group - 1) + 1:10)
  for (group in seq_len(groups)) {
    # The second group of a pair is a quarter turn on; each pair starts from another class.
    angle <- 2 * pi * (class + (group - 1) %/% 2) / 3 - pi / 2 * (group %% 2 == 0)
    shared <- radius * cos(angle) + sqrt(0.9) * stats::rnorm(n)
    x[, pools[[group]]] <- (shared + sqrt(0.1) * x[, pools[[group]]]) / sqrt(1 + radius^2 / 2)
  }
  y <- mislabel(factor(class, 1:3), noise)
  list(x = x, y = y, relevant = vapply(pools, `[`, 0, 1), pools = pools)
}

#' @inheritParams simulate_corral
#' @noRd
simulate_madelon <- function(n, p, noise) {
  corners <- as.matrix(expand.grid(rep(list(c(-1, 1)), 5)))
  cluster <- combinations(n, list(1:32))[[1]]
  class <- sample(rep(0:1, 16))[cluster]
  x <- normal_matrix(n, p)
  x[, 1:5] <- (corners[cluster, ] + 0.5 * x[, 1:5]) / sqrt(1.25)
  weights <- matrix(stats::runif(5 * 15, -1, 1), 5)
  x[, 6:20] <- x[, 1:5] %*% sweep(weights, 2, sqrt(colSums(weights^2)), "/")
  list(x = x, y = binary_labels(class, noise), relevant = 1:5, pools = list(1:20))
}

#' Draw rows from a full factorial design, using it up before any row comes again
#'
#' @inheritParams simulate_corral
#' @param values A list of vectors: the values of each factor.
#' @return A list of columns.
#' @noRd
combinations <- function(n, values) {
  design <- expand.grid(values)
  size <- nrow(design)
  rows <- c(rep(seq_len(size), n %/% size), sample.int(size, n %% size))[sample.int(n)]
  unname(lapply(design, `[`, rows))
}

#' Make factors of some columns, and add random bits up to `p` columns
#'
#' @param columns A list of factors, or of vectors of zeros and ones.
#' @inheritParams simulate_corral
#' @noRd
nominal_frame <- function(columns, p) {
  n <- length(columns[[1]])
  random <- lapply(seq_len(p - length(columns)), function(j) stats::runif(n) < 0.5)
  list2DF(lapply(c(columns, random), function(bits) if (is.factor(bits)) bits else as_bits(bits)))
}

#' @param bits A logical vector, or one of zeros and ones.
#' @noRd
as_bits <- function(bits) {
  structure(as.integer(bits) + 1L, levels = c("0", "1"), class = "factor")
}

#' @inheritParams as_bits
#' @inheritParams simulate_corral
#' @noRd
binary_labels <- function(bits, noise) {
  mislabel(as_bits(bits), noise)
}

#' Move a share of the rows to another class
#'
#' @param y A factor.
#' @inheritParams simulate_corral
#' @noRd
mislabel <- function(y, noise) {
  rows <- sample.int(length(y), round(noise * length(y)))
  shift <- sample.int(nlevels(y) - 1, length(rows), replace = TRUE)
  y[rows] <- levels(y)[(as.integer(y[rows]) - 1 + shift) %% nlevels(y) + 1]
  y
}

#' @inheritParams simulate_corral
#' @noRd
normal_matrix <- function(n, p) {
  structure(stats::rnorm(n * p), dim = c(n, p))
}
