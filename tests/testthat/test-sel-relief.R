test_that("ReliefF equals the oracle on each instruction set", {
  for (set in list(mixed_data(), mixed_data(gaps = FALSE), sparse_data(70, 150))) {
    for (neighbours in c(1, 10, 30, 100)) {
      expected <- oracle_relieff(set$x, set$y, neighbours)
      at_each_vector_width(function() {
        expect_equal(scores_of(set$x, set$y, sel_relieff(neighbours)), expected, tolerance = 1e-9)
      })
    }
  }
})

test_that("copies of a row count in the mean and the priors, but are one neighbour", {
  data <- mixed_data()
  weights <- rep(c(0, 1, 3, 2), 15)
  rows <- weights > 0
  expect_equal(
    scores_in(select_on_sample(data$x, data$y, "relieff", weights), names(data$x)),
    oracle_relieff(data$x[rows, ], data$y[rows], 10, weights[rows])
  )
})

test_that("tied neighbours share their place, so symmetric features score alike", {
  x <- expand.grid(a = 1:4, b = 1:4, c = 1:4, d = 1:4)
  y <- factor(sign(x$a * x$b - x$c * x$d))
  scores <- scores_of(x, y, "relieff")
  expect_equal(scores, oracle_relieff(x, y))
  expect_equal(unname(shared_ranks(x, y, "relieff")), rep(2.5, 4))
})

test_that("rows taken in several bands give the oracle's scores", {
  skip_on_cran()
  withr::local_seed(1)
  y <- factor(sample(2, 3000, TRUE))
  x <- data.frame(a = rnorm(3000, as.integer(y)), rare = rbinom(3000, 1, 0.05) * rnorm(3000))
  expect_equal(scores_of(x, y, "relieff"), oracle_relieff(x, y), tolerance = 1e-7)
})

test_that("wide data, taken in slabs of features, give the oracle's scores on any threads", {
  withr::local_seed(1)
  y <- gl(3, 1, 20)
  x <- as.data.frame(matrix(rnorm(20 * 9000), 20))
  x[1:40] <- lapply(x[1:40], replace, 3, NA)
  x[41:60] <- lapply(x[41:60], cut, 3)
  scores <- scores_of(x, y, sel_relieff(3), threads = 2)
  expect_equal(scores, oracle_relieff(x, y, 3), tolerance = 1e-9)
  expect_identical(scores, scores_of(x, y, sel_relieff(3), threads = 1))
})

test_that("scores reach their bounds", {
  x <- data.frame(s = c(0, 0, 1, 1), k = 7)
  expect_identical(scores_of(x, y4, sel_relieff(1)), c(s = 1, k = 0))
})

test_that("MultiSURF equals the oracle on each instruction set", {
  for (set in list(mixed_data(), sparse_data(70, 50))) {
    expected <- oracle_relief(set$x, rep(1, length(set$y)), function(i, distances) {
      near <- distances < mean(distances[-i]) - sd(distances[-i]) / 2 & seq_along(distances) != i
      hits <- near & set$y == set$y[i]
      misses <- near & !hits
      if (any(hits) && !any(misses)) {
        others <- set$y != set$y[i]
        misses <- others & distances <= min(distances[others]) + 1e-9
      }
      misses / max(sum(misses), 1) - hits / max(sum(hits), 1)
    })
    at_each_vector_width(function() expect_equal(scores_of(set$x, set$y, "multisurf"), expected))
  }
})

test_that("both find an exclusive or", {
  withr::local_seed(1)
  x <- matrix(runif(3000), 300, dimnames = list(NULL, letters[1:10]))
  y <- xor(x[, "c"] > 0.5, x[, "h"] > 0.5)
  for (method in c("relieff", "multisurf")) {
    expect_setequal(selected_features(select_features(x, y, method, keep = 2)), c("c", "h"))
  }
})
