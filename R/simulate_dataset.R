#' Simulate data whose relevant features are known
#'
#' The usual synthetic problems of feature selection, at any size and noise. Since the truth is
#' known, [success_index()] can score a selection. Use [set.seed()] to get the same data again.
#'
#' | `name` | `n` x `p` | Class | What it tries |
#' |---|---|---|---|
#' | `"corral"` | 32 x 6 | (f1 and f2) or (f3 and f4) | a decoy: f6 matches on 75% of rows |
#' | `"corral100"` | 32 x 99 | the same | the same, among more noise |
#' | `"xor100"` | 50 x 99 | f1 xor f2 | interaction |
#' | `"parity3+3"` | 64 x 12 | parity of f1 to f3 | interaction; f4 to f6 are copies |
#' | `"led25"`, `"led100"` | 50 x 24, 50 x 99 | the digit that f1 to f7 show | ten classes |
#' | `"monk3"` | 122 x 6 | (f5 = 3 and f4 = 1) or (f5 != 4 and f2 != 3) | 5% wrong labels |
#' | `"sd1"`, `"sd2"`, `"sd3"` | 75 x 4,020, 4,040, 4,060 | three classes | redundancy |
#' | `"madelon"` | 2,400 x 500 | clusters on the corners of a 5-cube | interaction, redundancy |
#'
#' The logical problems have nominal features. Their rows run through every combination of the
#' deciding features before any comes again, in random order.
#'
#' The SD and Madelon sets are built in the manner of the originals, and are not those data. An SD
#' set has 2, 4 or 6 groups of 10 normal genes, correlated 0.9 within a group and class. Each pair
#' of groups puts the class means on a triangle, whose radius is 3 over the root of the number of
#' pairs; one gene from each group is relevant, and the other nine are redundant. Madelon has 32
#' normal clusters (standard deviation 0.5) at the corners -1 and 1, half of them drawn for each
#' class; f6 to f20 are random linear combinations of f1 to f5. Every feature of both is scaled so
#' that its spread gives nothing away.
#'
#' @param name A string from the table. Letter case and punctuation do not matter.
#' @param n,p Whole numbers: the rows and features. Features past the problem's own are irrelevant.
#' @param noise A number from 0 to 1. For the LED sets, the chance that a segment is flipped;
#'   for the others, the share of rows given a wrong label. The default is 0.05 for Monk3, else 0.
#' @return A dataset (see [as_dataset()]) with three more parts: `relevant` and `redundant`, the
#'   names of those features, and `pools`, a list of the sets of features that can stand in for one
#'   another.
#' @family datasets
#' @examples
#' set.seed(1)
#' simulate_dataset("parity3+3")
#' simulate_dataset("led25", n = 500, noise = 0.1)
#' @export
simulate_dataset <- function(name, n = NULL, p = NULL, noise = NULL) {
  problems <- synthetic_problems()
  plain <- function(text) gsub("[^a-z0-9]", "", tolower(text))
  known <- match(plain(check_text(name)), plain(names(problems)))
  name <- check_choice(if (is.na(known)) name else names(problems)[known], names(problems), "name")
  problem <- problems[[name]]
  n <- check_count(n %||% problem$n, min = 2, arg = "n")
  p <- check_count(p %||% problem$p, min = problem$least, arg = "p")
  noise <- check_number(noise %||% problem$noise, min = 0, max = 1, arg = "noise")
  if (as.double(n) * p > .Machine$integer.max) {
    fail("argument", "`n` times `p` must be at most {format_count(.Machine$integer.max)}.")
  }

  made <- problem$make(n, p, noise)
  names <- sprintf("f%d", seq_len(p))
  colnames(made$x) <- names
  pools <- lapply(made$pools %||% as.list(made$relevant), function(pool) names[pool])
  relevant <- names[made$relevant]
  new_dataset(
    made$x, made$y, "class",
    name = name, relevant = relevant, redundant = setdiff(unlist(pools), relevant), pools = pools
  )
}

#' Each problem's usual size and noise, its fewest features, and its generator
#'
#' A generator takes `n`, `p` and `noise`, and returns `x`, `y`, the positions of the `relevant`
#' features and, if any are redundant, their `pools`.
#'
#' @noRd
synthetic_problems <- function() {
  problem <- function(make, n, p, least, noise = 0) {
    list(make = make, n = n, p = p, least = least, noise = noise)
  }
  sd_problem <- function(groups) {
    make <- function(n, p, noise) simulate_sd(n, p, noise, groups)
    problem(make, 75, 4000 + 10 * groups, 10 * groups)
  }
  list(
    corral = problem(simulate_corral, 32, 6, 6), corral100 = problem(simulate_corral, 32, 99, 6),
    xor100 = problem(simulate_xor, 50, 99, 2), `parity3+3` = problem(simulate_parity, 64, 12, 6),
    led25 = problem(simulate_led, 50, 24, 7), led100 = problem(simulate_led, 50, 99, 7),
    monk3 = problem(simulate_monk3, 122, 6, 6, noise = 0.05),
    sd1 = sd_problem(2), sd2 = sd_problem(4), sd3 = sd_problem(6),
    madelon = problem(simulate_madelon, 2400, 500, 20)
  )
}
