adjustment_names <- c(
  holm = "Holm", hochberg = "Hochberg", hommel = "Hommel", finner = "Finner", shaffer = "Shaffer",
  bergmann_hommel = "Bergmann-Hommel", bonferroni = "Bonferroni"
)
most_bergmann_methods <- 10

#' Check an adjustment before any work is done
#'
#' @param adjust The value of the argument.
#' @param k A whole number: how many methods there are.
#' @param control A string, or `NULL`.
#' @noRd
check_adjustment <- function(adjust, k, control) {
  check_choice(adjust, names(adjustment_names))
  if (!is.null(control) && adjust %in% c("shaffer", "bergmann_hommel")) {
    fail("argument", "`adjust = \"{adjust}\"` is for all pairs. With a `control`, use \"holm\".")
  }
  if (adjust == "bergmann_hommel" && k > most_bergmann_methods) {
    fail("limit", c(
      "The Bergmann-Hommel adjustment takes at most {most_bergmann_methods} methods, not {k}.",
      i = "`adjust = \"shaffer\"` has no limit."
    ))
  }
  adjust
}

#' Adjust the p-values of pairs of methods
#'
#' @param p A numeric vector. For Shaffer and Bergmann-Hommel it covers all pairs, in the order of
#'   [utils::combn()].
#' @param adjust A string: one of `names(adjustment_names)`.
#' @inheritParams check_adjustment
#' @noRd
adjust_pairs <- function(p, adjust, k) {
  m <- length(p)
  sorted <- sort(p)
  step_down <- function(adjusted) pmin(1, cummax(adjusted))[rank(p, ties.method = "first")]
  switch(adjust,
    finner = step_down(-expm1(m / seq_len(m) * log1p(-sorted))),
    shaffer = step_down(sorted * shaffer_multipliers(k)),
    bergmann_hommel = bergmann_hommel(p, k),
    stats::p.adjust(p, adjust)
  )
}

#' The most pairs that can still be equal after 0, 1, 2 and more are found to differ
#'
#' @inheritParams check_adjustment
#' @noRd
shaffer_multipliers <- function(k) {
  # Entry n + 1 lists how many pairs can be equal among n methods, by the size of one equal group.
  possible <- list(0)
  for (n in seq_len(k)) {
    by_size <- lapply(seq_len(n), function(size) choose(size, 2) + possible[[n - size + 1]])
    possible[[n + 1]] <- sort(unique(unlist(by_size)))
  }
  counts <- possible[[k + 1]]
  counts[findInterval(choose(k, 2):1, counts)]
}

#' Bergmann and Hommel's adjustment
#'
#' The sets of pairs that can be equal together are the partitions of the methods. A pair's value
#' is the largest Bonferroni p-value of the partitions that join it.
#'
#' @inheritParams adjust_pairs
#' @noRd
bergmann_hommel <- function(p, k) {
  groups <- all_partitions(k)
  pairs <- utils::combn(k, 2)
  joins <- lapply(seq_along(p), function(i) which(groups[, pairs[1, i]] == groups[, pairs[2, i]]))
  smallest <- numeric(nrow(groups))
  for (i in order(p, decreasing = TRUE)) smallest[joins[[i]]] <- p[i]
  bonferroni <- smallest * tabulate(unlist(joins), nrow(groups))
  vapply(joins, function(partitions) min(1, max(bonferroni[partitions])), 0)
}

#' @inheritParams check_adjustment
#' @return A matrix with a row for each partition, of the group of each method.
#' @noRd
all_partitions <- function(k) {
  groups <- matrix(1L)
  used <- 1L
  for (i in seq_len(k - 1)) {
    from <- rep(seq_along(used), used + 1L)
    joined <- sequence(used + 1L)
    groups <- cbind(groups[from, , drop = FALSE], joined, deparse.level = 0)
    used <- pmax(used[from], joined)
  }
  groups
}
