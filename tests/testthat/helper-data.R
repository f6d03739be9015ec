y4 <- factor(c("a", "a", "b", "b"))
y8 <- factor(rep(c("a", "b"), each = 4))

# Three classes, and a column of each awkward kind.
mixed_data <- function(n = 60, seed = 1, gaps = TRUE) {
  withr::local_seed(seed)
  y <- factor(sample(rep_len(c("p", "q", "r"), n)))
  class <- as.integer(y)
  x <- data.frame(
    strong = class + rnorm(n, sd = 0.4),
    weak = class + rnorm(n, sd = 1.5),
    noise = rnorm(n),
    count = rpois(n, class) - 1L,
    rare = ifelse(runif(n) < 0.1, rnorm(n), 0),
    colour = factor(ifelse(runif(n) < 0.7, c("red", "green", "blue")[class], "grey")),
    flag = runif(n) < class / 4,
    constant = 3
  )
  if (gaps) {
    for (name in c("weak", "count", "colour")) x[[name]][sample(n, n / 6)] <- NA
  }
  list(x = x, y = y)
}

# A matrix whose columns run from nearly all zero to none, with both signs.
sparse_data <- function(n = 80, p = 24, seed = 1) {
  withr::local_seed(seed)
  y <- factor(sample(rep_len(c("p", "q"), n)))
  x <- matrix(round(rnorm(n * p, as.integer(y) - 1, 2)), n, dimnames = list(NULL, paste0("f", 1:p)))
  x[runif(n * p) > rep(seq(0.02, 1, length.out = p)^2, each = n)] <- 0
  list(x = x, y = y)
}

sonar <- function() {
  testthat::skip_if_not_installed("mlbench")
  place <- new.env()
  utils::data("Sonar", package = "mlbench", envir = place)
  place$Sonar
}
