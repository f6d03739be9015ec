# A plain R classification tree, written for clarity alone.

oracle_impurity <- function(y, weights) {
  sum(weights) - sum(rowsum(weights, y)^2) / sum(weights)
}

# Every way to split a column, each as the rows that go left.
oracle_sides <- function(v) {
  if (is.numeric(v)) {
    below <- lapply(sort(unique(v)), function(cut) !is.na(v) & v <= cut)
    sides <- c(below, if (anyNA(v)) lapply(below, `|`, is.na(v)))
  } else {
    level <- match(v, unique(v))
    sides <- lapply(seq_len(2^(max(level) - 1)), function(set) bitwAnd(set, 2^(level - 1)) > 0)
  }
  Filter(function(left) any(left) && !all(left), sides)
}

oracle_gain <- function(left, y, weights = rep(1, length(y))) {
  oracle_impurity(y, weights) - oracle_impurity(y[left], weights[left]) -
    oracle_impurity(y[!left], weights[!left])
}

# Each feature's total gain in a tree that tries every split.
oracle_tree_gains <- function(x, y, min_node_size, weights = rep(1, length(y))) {
  gains <- vapply(x, function(v) 0, 0)
  sides <- lapply(x, oracle_sides)
  if (sum(weights) <= min_node_size || length(unique(y)) == 1 || all(lengths(sides) == 0)) {
    return(gains)
  }
  owners <- rep(names(x), lengths(sides))
  sides <- unlist(sides, recursive = FALSE)
  each <- vapply(sides, oracle_gain, 0, y, weights)
  gains[owners[which.max(each)]] <- max(each)
  below <- function(rows) {
    oracle_tree_gains(x[rows, , drop = FALSE], y[rows], min_node_size, weights[rows])
  }
  gains + below(sides[[which.max(each)]]) + below(!sides[[which.max(each)]])
}

# Subjects with 2 to 8 visits, whose labels and features are unrelated traits of the subject.
grouped_noise <- function(subjects = 40, features = 10) {
  group <- rep(seq_len(subjects), sample(2:8, subjects, replace = TRUE))
  traits <- matrix(rnorm(subjects * features), subjects)
  x <- traits[group, ] + rnorm(length(group) * features, sd = 0.05)
  x[, 1:2][traits[group, 1:2] < 1.7] <- 0
  colnames(x) <- paste0("f", seq_len(features))
  list(x = x, y = factor(group %% 2), group = group)
}
