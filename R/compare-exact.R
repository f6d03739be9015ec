# By the number of methods, the most data sets for which Friedman's test is also done exactly.
most_exact_datasets <- c(0, 20, 20, 10, 5, 3, 2)

#' The chance of rank sums as unequal as these, if each row were shuffled
#'
#' Adds one data set at a time. The statistic ignores the order of the rank sums, so those that are
#' the same when sorted are merged.
#'
#' @param ranks A matrix from [result_ranks()].
#' @return A number, or `NULL` for a table that is too large.
#' @noRd
exact_friedman_p <- function(ranks) {
  k <- ncol(ranks)
  if (k > length(most_exact_datasets) || nrow(ranks) > most_exact_datasets[k]) {
    return(NULL)
  }
  orders <- all_orders(k)
  sums <- ranks[1, , drop = FALSE]
  chance <- 1
  for (i in seq_len(nrow(ranks))[-1]) {
    shuffles <- unique(matrix(ranks[i, c(orders)], ncol = k))
    from <- rep(seq_along(chance), each = nrow(shuffles))
    sums <- sums[from, , drop = FALSE] + shuffles[rep_len(seq_len(nrow(shuffles)), length(from)), ]
    chance <- chance[from] / nrow(shuffles)
    if (i < nrow(ranks)) {
      sums <- matrix(sums[order(row(sums), sums)], ncol = k, byrow = TRUE)
      key <- c(sums %*% (2 * k * nrow(ranks))^(seq_len(k) - 1))
      chance <- c(rowsum(chance, key, reorder = FALSE))
      sums <- sums[!duplicated(key), , drop = FALSE]
    }
  }
  min(1, sum(chance[rowSums(sums^2) >= sum(colSums(ranks)^2)]))
}

#' @param k A whole number.
#' @return A matrix with a row for each permutation of 1 to `k`.
#' @noRd
all_orders <- function(k) {
  if (k == 1) {
    return(matrix(1L))
  }
  rest <- all_orders(k - 1)
  do.call(rbind, lapply(seq_len(k), function(first) cbind(first, rest + (rest >= first))))
}
