# A file of the given lines, which lasts as long as the test.
local_file <- function(lines, name = "data.txt", eol = "\n",
                       folder = withr::local_tempdir(.local_envir = env), env = parent.frame()) {
  path <- file.path(folder, name)
  writeBin(if (is.raw(lines)) lines else charToRaw(paste0(lines, eol, collapse = "")), path)
  path
}

read_lines <- function(lines, ..., name = "data.txt", eol = "\n") {
  read_dataset(local_file(lines, name, eol), ...)
}

expect_fault <- function(code, line, cause) {
  error <- testthat::expect_error(code, class = "featsemble_error_file")
  testthat::expect_equal(error$line, line)
  testthat::expect_match(gsub("\\s+", " ", conditionMessage(error)), cause, fixed = TRUE)
}

expect_same_data <- function(dataset, expected, ...) {
  testthat::expect_equal(dataset[c("x", "y", "target")], expected[c("x", "y", "target")], ...)
}

# Numbers and awkward levels with gaps, and a class column.
random_table <- function(levels) {
  n <- sample(8:30, 1)
  columns <- lapply(seq_len(sample(5, 1)), function(j) {
    column <- if (j == 1 || stats::runif(1) < 0.5) {
      signif(stats::rnorm(n) * 10^sample(-20:20, 1), sample(17, 1)) * stats::rbinom(n, 1, 0.8)
    } else {
      factor(sample(levels, n, replace = TRUE), sample(levels))
    }
    replace(column, sample(n, 2), NA)
  })
  names(columns) <- paste(sample(levels, length(columns)), "name")
  list2DF(c(columns, list(class = factor(sample(rep_len(c("no", "yes"), n))))))
}
