dense <- function(data) unname(as.matrix(data$x))

test_that("a test file is read to its training set's width and classes", {
  train <- read_lines(c("+1 1:2 3:1", "-1 2:1"))
  expect_equal(dense(train), rbind(c(2, 0, 1), c(0, 1, 0)))
  expect_equal(train$y, factor(c("+1", "-1"), c("-1", "+1")))
  test <- read_lines("1 1:4", like = train)
  expect_equal(dense(test), rbind(c(4, 0, 0)))
  expect_equal(test$y, train$y[1])
  expect_message(wider <- read_lines("-1 0:9 2:4 5:1", like = train), "`V0`, `V4`, `V5`")
  expect_equal(dense(wider), rbind(c(0, 4, 0)))
})

test_that("the dialects of LIBSVM are read", {
  lines <- c("# about", "2", "1.0 qid:7 2:5  0:1e1 # why", "", "1\tqid:8\t1:? 2:0 ")
  data <- read_lines(lines, group = "qid")
  expect_equal(dense(data), rbind(0, c(10, 0, 5), c(0, NA, 0)))
  expect_equal(colnames(data$x), c("V0", "V1", "V2"))
  expect_equal(as.integer(data$y), c(2, 1, 1))
  expect_equal(data$group, factor(c(NA, 7, 8)))
  expect_equal(read_lines(c("0.5 1:1", "1.25 1:2"))$y, c(0.5, 1.25))
})

test_that("a broken LIBSVM file is refused at its line", {
  expect_fault(read_lines(c("1 1:1", "1,2 1:1")), 2, "several labels")
  expect_fault(read_lines(c("1 1:1", "2 1:1 1:2")), 2, "Index 1 comes twice")
  expect_fault(read_lines(c("1 1:1", "2 1:1x")), 2, "`1:1x` is not a number")
  expect_fault(read_lines(c("1 1:1", "2 1:1 4:")), 2, "`4:` is not an index:value pair")
  expect_fault(read_lines(c("1 1:1", "2 -1:1")), 2, "not an index:value pair")
  expect_fault(read_lines(c("1 1:1", "2:1")), 2, "not a label")
})

test_that("a vast index is refused, under a limit that can be moved", {
  expect_fault(read_lines("1 2000000000:1"), 1, "`max_bytes`")
  expect_fault(read_lines("1 18446744073709551617:1", max_bytes = Inf), 1, "past the limit")
  expect_fault(read_lines("1 101:1", max_bytes = 7200), 1, "limit of 100 features")
  expect_equal(ncol(read_lines("1 100:1", max_bytes = 7200)$x), 100)
})

test_that("the three kinds of NIPS 2003 file take their labels from beside them", {
  folder <- withr::local_tempdir()
  local_file(c("1", "-1", "1"), "set.labels", folder = folder)
  kinds <- list(c("1 0 1 ", "0 0 0 ", "0 1 0 "), c("1:1 3:1 ", "", "2:1 "), c("1 3 ", "", "2 "))
  for (rows in kinds) {
    data <- read_dataset(local_file(rows, "set.data", folder = folder))
    expect_equal(dense(data), rbind(c(1, 0, 1), 0, c(0, 1, 0)))
    expect_equal(data$y, factor(c(1, -1, 1)))
  }
  expect_error(read_dataset(local_file(c("1 2", "3 4"), "set.data", folder = folder)), "3 labels")
  expect_error(read_lines("1:1 3:1"), "holds no labels", class = "featsemble_error_target")
})

test_that("a sparse matrix that is written as LIBSVM is read back", {
  withr::local_seed(1)
  for (trial in 1:30) {
    x <- matrix(stats::rnorm(200) * stats::rbinom(200, 1, 0.2), 10)
    x[1, 20] <- 1
    y <- sample(c(-1, 2, 10), 10, replace = TRUE)
    rows <- apply(x, 1, function(row) {
      entries <- sprintf("%d:%.17g", which(row != 0), row[row != 0])
      paste(sample(entries), collapse = " ")
    })
    data <- read_lines(paste(y, rows), eol = sample(c("\n", "\r\n"), 1))
    expect_identical(dense(data), x)
    expect_identical(data$y, factor(y))
  }
})
