# A framework hands over a bootstrap sample with its rows repeated, and no sign of which are copies.
# Taken as new rows they hide identifiers, are each other's nearest neighbours, and fall on both
# sides of inner splits.

# A bootstrap sample has about 63% distinct rows. Above this range copies are too few to matter.
# Below it the features have so few values that different rows coincide.
resampled_shares <- c(least = 1 / 3, most = 0.9)

#' Take repeated rows once, if they look like the copies that resampling makes
#'
#' @param x Features from [as_features()].
#' @param y A factor.
#' @param group A vector, or `NULL`.
#' @return A list of those three, and how many `copies` each of their rows stands for.
#' @noRd
merge_copies <- function(x, y, group) {
  problem <- unlabelled_problem(x)
  problem$y <- addNA(y)
  problem$groups <- as_groups(group, nrow(x), which(!is.na(y)))
  limits <- resampled_shares * nrow(x)
  copies <- cpp_count_copies(problem, limits[["most"]], start_run(problem, 1))
  first <- which(copies > 0)
  # The rows of one subject stay together in any case, so nothing is lost by merging them.
  if (length(first) < if (is.null(group)) limits[["least"]] else 1) {
    return(list(x = x, y = y, group = group, copies = 1L))
  }
  list(x = take_rows(x, first), y = y[first], group = group[first], copies = copies[first])
}
