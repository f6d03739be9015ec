visits <- c("id,patient,kind,dose,note", "1,7,a,0.5,x", "2,7,b,1.5,y", "3,8,a,2.5,x", "4,8,b,3.5,y")

test_that("columns take their roles by name or position", {
  data <- read_lines(visits, "kind", ignore = c("id", "note"), group = "patient")
  expect_equal(data$x, data.frame(dose = c(0.5, 1.5, 2.5, 3.5)))
  expect_equal(data$y, factor(c("a", "b", "a", "b")))
  expect_equal(data$group, c(7, 7, 8, 8))
  expect_equal(read_lines(visits, 3, ignore = c(1, 5), group = 2), data)
})

test_that("a wrong argument is named", {
  refuse <- function(cause, ...) {
    expect_error(read_lines(visits, ...), cause, class = "featsemble_error_argument")
  }
  refuse("Did you mean `kind`", target = "Kind")
  refuse("column 9, but there are 5", ignore = 9)
  refuse("is the target", target = "kind", ignore = "kind")
  refuse("`target` must be one", target = 1:2)
  refuse("`ignore` must hold", ignore = 1.5)
  refuse("`like` must be a dataset", like = iris)
  refuse("`sep` must be", sep = "ab")
  refuse("Unknown argument", tagret = 1)
  expect_error(read_dataset(1), "`path` must be a string")
  expect_error(read_lines("1 1:1", header = TRUE), "only for delimited text")
  expect_error(read_lines(visits, "dose"), "looks continuous")
})

test_that("a guess that is no class is refused, with the likely columns", {
  likely <- function(rows) expect_error(read_lines(rows), class = "featsemble_error_target")$likely
  expect_equal(likely(paste(1:40, c("M", "B"), 1:40 / 3, sep = ",")), "V2")
  expect_equal(likely(paste(1:2, 1:40 / 3, 1:40 * 10, sep = ",")), "V1")
  expect_equal(likely(paste(c("A", "B"), 1:40 / 3, 1:4, sep = ",")), c("V1", "V3"))
  expect_equal(read_lines(c("Diagnosis,v", "1,0.5", "0,1.5"))$target, "Diagnosis")
  expect_equal(read_lines(c("x,y,kind", "1,1,a", "0,2,b"))$target, "kind")
})

test_that("a test file gets the training set's roles, columns and levels", {
  train <- read_lines(
    c("id,doors,v,class", "1,two,1,>50K", "2,04,2,<=50K"),
    ignore = "id", nominal = "doors"
  )
  test <- read_lines(c("v,class,doors,id", "3,>50K.,4,9"), like = train)
  expect_equal(test$x, data.frame(doors = train$x$doors[2], v = 3))
  expect_equal(test$y, train$y[1])
  expect_equal(read_lines("9,4,3,>50K.", like = train)$x, test$x)

  expect_message(new <- read_lines("9,two,3,none.", like = train), "new levels")
  expect_equal(new$y, factor("none", c("<=50K", ">50K", "none")))
  for (lines in list(c("id,doors,v", "9,4,3"), "9,4,3")) {
    expect_message(unlabelled <- read_lines(lines, like = train), "no target column")
    expect_equal(unlabelled$x, test$x)
    expect_equal(unlabelled$y, train$y[NA_integer_])
  }
  expect_error(read_lines(c("doors,class", "4,>50K"), like = train), "lacks the training set's `v`")
  expect_error(read_lines(c("doors,v,class", "4,big,>50K"), like = train), "`big`")
  expect_error(read_lines("1,2", like = train), "has 2 columns, but `like` has 4")
})

genes <- c("gene\tname\ts1\ts2\ts3", "007\tfirst\t1\t2\t3", "TP53\tsecond\t4\tNA\t6")
samples <- matrix(c(1:4, NA, 6), 3, dimnames = list(c("s1", "s2", "s3"), c("007", "TP53")))

test_that("features in rows are turned round, and labels are matched by name", {
  read <- function(labels, ...) {
    suppressMessages(read_lines(genes, features_in = "rows", labels = labels, ...))
  }
  sheet <- data.frame(sample = c("s3", "s9", "s1", "s2"), state = c("b", "b", "a", "b"))
  forms <- list(
    c("a", "b", "b"), c(s3 = "b", s2 = "b", s1 = "a"), sheet, local_file(c("state", "a", "b", "b")),
    local_file(c("sample,state", paste0(sheet$sample, ",", sheet$state))),
    local_file(paste0(sheet$sample, "\t", sheet$state))
  )
  for (labels in forms) {
    data <- read(labels)
    expect_equal(data$x, samples)
    expect_equal(data$y, factor(c("a", "b", "b")))
  }
  data <- read(cbind(sheet, ward = c(1, 1, 2, 2)), target = "state", group = "ward", ignore = "007")
  expect_equal(data$group, c(2, 2, 1))
  expect_equal(colnames(data$x), "TP53")
  expect_equal(read(sheet[-1, ])$y, factor(c("a", "b", NA)))
  expect_error(read(c(x = "a", y = "b", z = "b")), "names none of the samples")
  expect_error(read(sheet[c(1, 1:4), ]), "several rows for `s3`")
  expect_error(read(c("a", "b")), "2 labels")
  expect_error(read(NULL), "holds no labels")
})

test_that("with features in rows, the classes may be one of the rows", {
  for (row in c("state\t\ta\tb\tb", "class\t\t1\t2\t2")) {
    data <- suppressMessages(read_lines(append(genes, row, 1), features_in = "rows"))
    expect_equal(data$x, samples)
    expect_equal(as.integer(data$y), c(1, 2, 2))
  }
})

test_that("labels are matched through a column that both tables have", {
  labels <- data.frame(id = 4:1, class = c("d", "c", "b", "a"))
  data <- read_lines(visits, labels = labels)
  expect_equal(data$y, factor(letters[1:4]))
  expect_named(data$x, c("patient", "kind", "dose", "note"))
})

series <- function(facts, table) {
  gsub(";", "\t", c(
    "!Series_title;\"A study\"", "", "!Sample_title;\"one\";\"two\";\"three\"",
    "!Sample_geo_accession;\"s1\";\"s2\";\"s3\"", paste0("!Sample_characteristics_ch1;", facts),
    "!series_matrix_table_begin", "\"ID_REF\";\"s1\";\"s2\";\"s3\"", table,
    "!series_matrix_table_end"
  ))
}

test_that("a GEO series matrix gives its samples' characteristics", {
  table <- c("\"007\";1;2;3", "\"TP53\";4;null;6")
  facts <- c("\"state: a\";\"sex: F\";\"state: b\"", "\"sex: M\";\"state: b\";\"sex: M\"")
  data <- read_lines(series(facts, table), "state", group = "sex")
  expect_equal(data$x, samples)
  expect_equal(data$y, factor(c("a", "b", "b")))
  expect_equal(data$group, factor(c("M", "F", "M")))
  expect_equal(expect_error(read_lines(series(facts, table)))$likely, c("state", "sex"))
  only <- series("\"state: a\";\"state: b\";\"state: b\"", table)
  expect_message(expect_equal(read_lines(only)$y, data$y), "`state`")
  expect_fault(read_lines(utils::head(only, -1)), 9, "cut short")
  expect_fault(read_lines(series(facts, NULL)), 9, "no measurements")
})
