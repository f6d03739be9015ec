on <- function(data) lapply(data$x, `==`, "1")

test_that("each problem has its published size, and takes any other", {
  withr::local_seed(1)
  sizes <- list(
    CorrAL = c(32, 6, 4, 0), `CorrAL-100` = c(32, 99, 4, 0), `XOR-100` = c(50, 99, 2, 0),
    `Parity3+3` = c(64, 12, 3, 3), `LED-25` = c(50, 24, 7, 0), `LED-100` = c(50, 99, 7, 0),
    Monk3 = c(122, 6, 3, 0), SD1 = c(75, 4020, 2, 18), SD2 = c(75, 4040, 4, 36),
    SD3 = c(75, 4060, 6, 54), Madelon = c(2400, 500, 5, 15)
  )
  for (name in names(sizes)) {
    data <- simulate_dataset(name)
    expect_equal(c(dim(data$x), length(data$relevant), length(data$redundant)), sizes[[name]])
    small <- withr::with_seed(2, simulate_dataset(name, n = 2, p = 70, noise = 0.5))
    expect_equal(c(dim(small$x), length(small$y)), c(2, 70, 2))
    expect_identical(withr::with_seed(2, simulate_dataset(name, 2, 70, 0.5)), small)
  }
  expect_error(simulate_dataset("iris"), "\"monk3\"", class = "featsemble_error_argument")
  expect_error(simulate_dataset("madelon", p = 19), "at least 20")
  expect_error(simulate_dataset("monk3", noise = 2), "at most 1")
  expect_error(simulate_dataset("sd1", n = 1e9), "`n` times `p`")
})

test_that("the logical problems follow their rules", {
  withr::local_seed(1)
  corral <- simulate_dataset("corral")
  f <- on(corral)
  expect_equal(corral$y == "1", f$f1 & f$f2 | f$f3 & f$f4)
  expect_equal(mean(corral$x$f6 == corral$y), 0.75)
  expect_equal(nrow(unique(corral$x[1:5])), 32)

  noisy <- simulate_dataset("xor100", noise = 0.1)
  expect_equal(sum((noisy$y == "1") != xor(on(noisy)$f1, on(noisy)$f2)), 5)

  parity <- simulate_dataset("parity3+3")
  expect_equal(parity$y == "1", Reduce(xor, on(parity)[1:3]))
  expect_equal(unname(parity$x[4:6]), unname(parity$x[1:3]))

  monk <- simulate_dataset("monk3")
  f <- monk$x
  expect_equal(sum((monk$y == "1") != (f$f5 == 3 & f$f4 == 1 | f$f5 != 4 & f$f2 != 3)), 6)
  expect_equal(monk$relevant, c("f2", "f4", "f5"))
})

test_that("the LED segments show their digit, but for the noise", {
  withr::local_seed(1)
  digits <- c(
    "1110111", "0010010", "1011101", "1011011", "0111010", "1101011", "1101111", "1010010",
    "1111111", "1111011"
  )
  wrong <- function(led) mean(as.matrix(led$x[1:7]) != do.call(rbind, strsplit(digits[led$y], "")))
  expect_equal(wrong(simulate_dataset("led25")), 0)
  expect_equal(wrong(simulate_dataset("led25", n = 3000, noise = 0.1)), 0.1, tolerance = 0.1)
})

test_that("SD genes are correlated within their group, and only they tell the class", {
  withr::local_seed(1)
  data <- simulate_dataset("sd2", n = 3000, p = 45)
  within <- stats::residuals(stats::lm(data$x ~ data$y))
  group <- c(rep(1:4, each = 10), 5:9)
  expect_lt(max(abs(stats::cor(within) - (0.9 * outer(group, group, `==`) + diag(0.1, 45)))), 0.08)
  explained <- 1 - apply(within, 2, stats::var) / apply(data$x, 2, stats::var)
  expect_lt(max(abs(explained - rep(c(2.25 / 3.25, 0), c(40, 5)))), 0.04)
  expect_lt(max(abs(apply(data$x, 2, stats::sd) - 1)), 0.06)
})

test_that("Madelon's class follows the corner, and its redundant features are combinations", {
  withr::local_seed(1)
  data <- simulate_dataset("madelon", p = 25)
  expect_equal(c(qr(data$x[, 1:20])$rank, qr(data$x)$rank), c(5, 10))
  expect_equal(as.vector(table(data$y)), c(1200, 1200))
  purity <- function(columns) {
    sum(apply(table((data$x[, columns] > 0) %*% 2^(0:4), data$y), 1, max)) / 2400
  }
  # A row keeps its corner with probability pnorm(2)^5 = 0.89.
  expect_gt(purity(1:5), 0.89)
  expect_lt(purity(21:25), 0.6)
})

test_that("the index of success rewards the relevant and charges for the rest", {
  withr::local_seed(1)
  index <- function(features, data) success_index(sprintf("f%d", features), data)
  corral <- simulate_dataset("corral")
  expect_equal(index(1:4, corral)$success, 100)
  expect_equal(index(6, corral)$success, -25)
  expect_equal(index(1:6, corral)$success, 50)
  expect_equal(index(integer(), corral)$success, 0)
  expect_equal(index(c(1, 3), simulate_dataset("xor100"))$success, 100 * (1 / 2 - 2 / 97 / 97))
  expect_equal(index(1:2, simulate_dataset("xor100", p = 2))$success, 100)

  parity <- simulate_dataset("parity3+3")
  expect_equal(index(c(1, 5, 6), parity)$success, 100)
  expect_equal(
    index(c(1, 1, 4, 12), parity),
    data.frame(relevant = 1, redundant = 1, irrelevant = 1, success = 100 * (1 / 3 - 2 / 27))
  )
  expect_error(index(13, parity), "`f13`", class = "featsemble_error_argument")
  expect_error(success_index(1:2, parity), "feature names or a fit")
  expect_error(success_index("a", as_dataset(iris, "Species")), "simulate_dataset")
})

test_that("a fit is scored by the features that it selected", {
  withr::local_seed(1)
  data <- simulate_dataset("led25", n = 500)
  fit <- select_features(data$x, data$y, method = "info_gain", keep = 7)
  expect_equal(success_index(fit, data)$success, 100)
})
