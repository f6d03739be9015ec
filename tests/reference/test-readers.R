published <- function(...) file.path(Sys.getenv("FEATSEMBLE_REFERENCE"), ...)
shapes <- function(name) {
  path <- published("reference", name)
  utils::read.delim(path, quote = "", colClasses = c(class_counts = "character"))
}
count_missing <- function(x) sum(is.na(x))

test_that("ARFF files have the shapes that Weka finds", {
  expected <- shapes("arff_shapes.tsv")
  expect_setequal(c(expected$file, "fruitfly.arff"), dir(published("files", "arff")))
  for (row in split(expected, expected$file)) {
    data <- expect_silent(read_dataset(published("files", "arff", row$file)))
    nominal <- vapply(data$x, is.factor, NA)
    found <- list(
      rows = nrow(data$x), features = ncol(data$x), nominal = sum(nominal),
      missing = count_missing(data$x), numeric_sum = sum(unlist(data$x[!nominal]), na.rm = TRUE),
      target = data$target,
      class_counts = if (is.factor(data$y)) paste(table(data$y), collapse = " ") else ""
    )
    expect_equal(found, as.list(row[names(found)]), tolerance = 1e-9, label = row$file)
  }
})

test_that("an ARFF file that is cut short is refused", {
  expect_error(
    read_dataset(published("files", "arff", "fruitfly.arff")), "cut short",
    class = "featsemble_error_file"
  )
})

test_that("UCI, NIPS, LIBSVM and KEEL files have the shapes that their bytes show", {
  roles <- list(wine.data = list(target = 1), wdbc.data = list(target = 2, ignore = 1))
  expected <- shapes("raw_shapes.tsv")
  for (row in split(expected, expected$file)) {
    arguments <- c(list(published("files", "raw", row$file)), roles[[row$file]])
    data <- expect_silent(do.call(read_dataset, arguments))
    expect_equal(
      c(dim(data$x), count_missing(data$x)), c(row$rows, row$features, row$missing),
      label = row$file
    )
    counts <- paste0(levels(data$y), "=", table(data$y))
    expect_setequal(counts, strsplit(row$class_counts, " ")[[1]])
  }
})

test_that("sparse files keep every entry, and constant and identifier columns are found", {
  raw <- function(name, ...) read_dataset(published("files", "raw", name), ...)
  expect_length(raw("dexter_train.data")$x@x, 28218)
  expect_length(raw("heart_scale")$x@x, 3378)
  expect_equal(sum(summary(raw("arcene_train.data"))$constant), 80)
  expect_equal(which(summary(raw("wdbc.data", target = 2))$identifier), 1)
})

test_that("a file whose class is not last names the likely column", {
  for (case in list(c("wine.data", "V1"), c("wdbc.data", "V2"))) {
    error <- expect_error(
      read_dataset(published("files", "raw", case[1])),
      class = "featsemble_error_target"
    )
    expect_equal(error$likely, case[2])
  }
})

test_that("adult's test file takes the training set's levels, with or without its schema", {
  train <- read_dataset(published("files", "raw", "adult.data"))
  alone <- withr::local_tempfile(fileext = ".txt")
  file.copy(published("files", "raw", "adult.test"), alone)
  for (path in c(published("files", "raw", "adult.test"), alone)) {
    test <- expect_silent(read_dataset(path, like = train))
    expect_identical(lapply(test$x, levels), lapply(train$x, levels))
    expect_equal(c(table(test$y)), c(`>50K` = 3846, `<=50K` = 12435))
  }
})

test_that("the string attributes of Weka's Reuters files are read whole", {
  files <- Sys.glob("/usr/share/doc/weka/examples/Reuters*.arff")
  skip_if(length(files) == 0, "Weka's examples are not installed")
  for (path in files) {
    lines <- readLines(path)
    rows <- lines[startsWith(lines, "'")]
    # R's parser resolves the same escapes, and is the oracle.
    text <- vapply(sub(",[01]$", "", gsub("\\%", "%", rows, fixed = TRUE)), str2lang, "")
    data <- read_dataset(path)
    expect_identical(data$x$Text, unname(text))
    expect_identical(as.character(data$y), substring(rows, nchar(rows)))
  }
})
