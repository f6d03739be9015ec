# Plain R versions of the definitions, written for clarity alone.

oracle_entropy <- function(counts) {
  shares <- counts[counts > 0] / sum(counts)
  -sum(shares * log2(shares))
}

oracle_mdl_cuts <- function(v, y, original = FALSE) {
  y <- y[!is.na(v)]
  v <- v[!is.na(v)]
  values <- sort(unique(v))
  if (length(values) < 2) {
    return(numeric())
  }
  entropy <- function(rows) oracle_entropy(table(y[rows]))
  coding <- function(rows) length(unique(y[rows])) * entropy(rows)
  cuts <- (values[-1] + values[-length(values)]) / 2
  costs <- sapply(cuts, function(cut) {
    sum(v <= cut) * entropy(v <= cut) + sum(v > cut) * entropy(v > cut)
  })
  best <- which(costs <= min(costs) + 1e-10)[1]
  left <- v <= cuts[best]
  saved <- length(v) * entropy(TRUE) - costs[best]
  delta <- log2(3^length(unique(y)) - 2) - coding(TRUE) + coding(left) + coding(!left)
  if (saved < 1e-10 || saved <= log2(if (original) length(v) - 1 else length(cuts)) + delta) {
    return(numeric())
  }
  c(
    oracle_mdl_cuts(v[left], y[left], original), cuts[best],
    oracle_mdl_cuts(v[!left], y[!left], original)
  )
}

oracle_cuts <- function(v, y, discretize, bins = 10) {
  known <- v[!is.na(v)]
  if (length(unique(known)) < 2) {
    return(numeric())
  }
  below_top <- (max(known) + max(known[known < max(known)])) / 2
  switch(discretize,
    mdl = oracle_mdl_cuts(v, y),
    mdl_original = oracle_mdl_cuts(v, y, original = TRUE),
    width = min(known) + diff(range(known)) * seq_len(bins - 1) / bins,
    sd = mean(known) + c(-0.5, 0.5) * sd(known),
    frequency = {
      # The nudge keeps a quantile that is an observation from rounding to just below it.
      cuts <- quantile(known, seq_len(bins - 1) / bins + 1e-13, names = FALSE)
      sort(unique(ifelse(cuts == max(known), below_top, cuts)))
    }
  )
}

# Each column as a factor. Cuts come from the distinct rows, and then rows repeat by weight.
oracle_bins <- function(x, y, discretize = "mdl", bins = 10, weights = rep(1, length(y))) {
  rows <- rep(seq_along(y), weights)
  list2DF(lapply(as.data.frame(x), function(v) {
    if (is.numeric(v)) {
      cuts <- oracle_cuts(v[weights > 0], y[weights > 0], discretize, bins)
      v <- findInterval(v, cuts, left.open = TRUE)
    }
    factor(v[rows])
  }))
}

# The table of two factors, with their gaps spread.
oracle_table <- function(a, b) {
  known <- table(a, b)
  if (sum(known) == 0) {
    return(known)
  }
  known +
    outer(prop.table(table(a)), table(b[is.na(a)])) +
    outer(table(a[is.na(b)]), prop.table(table(b))) +
    prop.table(known) * sum(is.na(a) & is.na(b))
}

oracle_pair <- function(a, b) {
  counts <- oracle_table(a, b)
  first <- oracle_entropy(rowSums(counts))
  second <- oracle_entropy(colSums(counts))
  mutual <- first + second - oracle_entropy(counts)
  expected <- outer(rowSums(counts), colSums(counts)) / sum(counts)
  c(
    info_gain = mutual,
    gain_ratio = if (first > 0) mutual / first else 0,
    sym_uncertainty = if (first + second > 0) 2 * mutual / (first + second) else 0,
    chi_squared = sum(((counts - expected)^2 / expected)[expected > 0])
  )
}

oracle_information <- function(a, b) oracle_pair(a, b)[["info_gain"]]

# Checks that each of `path` had the best score when it was chosen, and returns those scores.
# `criterion` is a function of a candidate's name and the names already chosen.
oracle_greedy <- function(bins, y, path, criterion, start = character()) {
  candidates <- setdiff(names(bins)[sapply(bins, nlevels) > 1], start)
  vapply(seq_along(path), function(place) {
    chosen <- c(start, path[seq_len(place - 1)])
    scores <- sapply(setdiff(candidates, chosen), function(f) {
      if (length(chosen) == 0) oracle_information(bins[[f]], y) else criterion(f, chosen)
    })
    testthat::expect_equal(scores[[path[place]]], max(scores), tolerance = 1e-9)
    max(scores)
  }, 0)
}

# For each feature, the matrix of its differences between rows.
oracle_differences <- function(x) {
  lapply(as.data.frame(x), function(v) {
    if (!is.numeric(v)) {
      differs <- outer(as.character(v), as.character(v), "!=") + 0
      differs[is.na(differs)] <- 1 - 1 / length(unique(v[!is.na(v)]))
      return(differs)
    }
    z <- (v - min(v, na.rm = TRUE)) / max(diff(range(v, na.rm = TRUE)), 1e-300)
    differs <- abs(outer(z, z, "-"))
    most <- ifelse(is.na(z), 1, pmax(z, 1 - z))
    differs[is.na(z), ] <- rep(most, each = sum(is.na(z)))
    differs[, is.na(z)] <- most
    differs
  })
}

# `weigh` gives the weights of all rows as neighbours of row `i`, from its distances.
oracle_relief <- function(x, weights, weigh) {
  differences <- oracle_differences(x)
  distances <- round(Reduce(`+`, differences), 10)
  pairs <- t(sapply(seq_along(weights), function(i) weigh(i, distances[i, ])))
  sapply(differences, function(differs) sum(differs * pairs * weights) / sum(weights))
}

oracle_relieff <- function(x, y, neighbours = 10, weights = rep(1, length(y))) {
  priors <- tapply(weights, y, sum) / sum(weights)
  oracle_relief(x, weights, function(i, distances) {
    result <- numeric(length(y))
    for (class in as.character(unique(y[-i]))) {
      rows <- setdiff(which(y == class), i)
      k <- min(neighbours, length(rows))
      last <- sort(distances[rows])[k]
      nearer <- distances[rows] < last
      tied <- distances[rows] == last
      factor <- if (class == y[i]) -1 else priors[[class]] / (1 - priors[[y[i]]])
      result[rows] <- factor * (nearer + tied * (k - sum(nearer)) / sum(tied)) / k
    }
    result
  })
}

oracle_su <- function(a, b) oracle_pair(a, b)[["sym_uncertainty"]]

oracle_cfs_merit <- function(bins, y) {
  k <- length(bins)
  pairs <- if (k > 1) utils::combn(k, 2, function(pair) oracle_su(bins[[pair[1]]], bins[[pair[2]]]))
  sum(sapply(bins, oracle_su, y)) / sqrt(k + 2 * sum(pairs))
}

oracle_inconsistency <- function(bins, y) {
  patterns <- do.call(paste, c(list(character(length(y))), unname(bins)))
  1 - sum(apply(table(patterns, y), 1, max)) / length(y)
}
