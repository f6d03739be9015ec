all_differ <- cbind(A = rep(0.9, 20), B = 0.8, C = 0.7)

# Accuracies of methods that get better from left to right.
graded_results <- function(n, k, seed = 1, digits = 2, noise = 0.04) {
  withr::local_seed(seed)
  means <- rep(seq(0.7, 0.78, length.out = k), each = n)
  values <- round(stats::rnorm(n * k, means, noise), digits)
  matrix(values, n, dimnames = list(paste0("d", seq_len(n)), paste0("m", seq_len(k))))
}

peer_table <- function(gaps = FALSE) {
  table <- graded_results(12, 5)
  if (gaps) table[c(3, 15, 16, 29, 44, 60)] <- NA
  table
}

# Calls a comparison on a table in which higher is better.
higher <- function(compare, x, ...) {
  compare(x, ..., higher_is_better = TRUE)
}
