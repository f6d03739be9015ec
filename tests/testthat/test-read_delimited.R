clean <- c("age,dose,colour,class", "31,1.5,red,yes", "45,?,dark blue,no", "28,0.25,red,yes")
expected <- list(
  x = data.frame(
    age = c(31, 45, 28), dose = c(1.5, NA, 0.25), colour = factor(c("red", "dark blue", "red"))
  ),
  y = factor(c("yes", "no", "yes")), target = "class"
)
swap <- function(old, new, lines = clean) gsub(old, new, lines, fixed = TRUE)

test_that("a table reads the same however it was saved", {
  silent <- list(
    clean = clean, tabs = swap(",", "\t"), bars = swap(",", "|"), spaces = swap(",", " , "),
    decimal_commas = swap(".", ",", swap(",", ";")),
    tabbed_commas = swap(".", ",", swap(",", "\t")),
    quoted_commas = sub("(\\d)[.](\\d+)", "\"\\1,\\2\"", clean),
    quoted = paste0("\"", swap(",", "\",\""), "\""),
    mark = c(paste0("\ufeff", clean[1]), clean[-1]),
    na = swap("?", "NA"), empty = swap("?", ""), other_gap = swap("?", "n/a"),
    trailing = paste0(clean, ","), trailing_rows = c(clean[1], paste0(clean[-1], ",")),
    trailing_header = c(paste0(clean[1], ","), clean[-1]),
    comment = c("# made by hand, at home, in May, alone", clean),
    blank = c("", clean[1], "", clean[-1], "", "")
  )
  for (form in names(silent)) {
    for (eol in c("\n", "\r\n", "\r")) {
      expect_same_data(expect_silent(read_lines(silent[[form]], eol = eol)), expected, label = form)
    }
  }
  untidy <- list(
    title = c("Trial of 2024, second arm", "", clean), padded_title = c("Trial,,,", ",,,", clean),
    blank_rows = append(clean, c(",,,", "  "), 2), dashes = append(clean, "-,-,,", 1),
    spaces_line = append(clean, " ", 2), doubled_return = paste0(clean, "\r\r")
  )
  for (form in names(untidy)) {
    expect_same_data(suppressMessages(read_lines(untidy[[form]])), expected, label = form)
  }
  expect_message(read_lines(untidy$title), "Trial of 2024", class = "featsemble_message_title")
})

test_that("a header is told from a first row", {
  data <- read_lines(c("31, red, yes", "45, ?, no", "28, blue, yes"))
  expect_equal(data$x, data.frame(V1 = c(31, 45, 28), V2 = factor(c("red", NA, "blue"))))
  words <- c("p,x,e", "q,x,f", "p,y,e", "q,y,f")
  rows <- function(...) nrow(suppressMessages(read_lines(...))$x)
  expect_equal(rows(words), 4)
  expect_equal(rows(c("p,shape,kind", words)), 4)
  expect_equal(rows(words, header = TRUE), 3)
  measured <- c("1.5,2.5,0.5,a", "3.5,1.5,1.5,b", "2.5,0.5,2.5,a", "0.5,0.5,1.5,b")
  expect_equal(rows(c("?,?,?,a", measured)), 5)
  expect_equal(rows(c("400,410,420,variety", measured)), 4)
  expect_equal(rows(c("weight,2020,2019,kind", measured)), 4)
  expect_equal(rows(c("0,1,2,3", chartr("ab", "01", measured))), 4)
})

test_that("tabs that line numbers up are one separator, and tabs round a gap are two", {
  expect_equal(read_lines(c("1.5\t\t2\t1", "2.5\t3\t2"))$x$V2, c(2, 3))
  expect_equal(read_lines(c("1.5\t\t1", "2.5\t3\t2"))$x$V2, c(NA, 3))
})

test_that("row names, as R writes them, are no feature", {
  cars <- transform(mtcars[1:8, 1:3], class = rep(c("a", "b"), 4))
  path <- withr::local_tempfile()
  for (write in list(utils::write.csv, utils::write.csv2, utils::write.table)) {
    write(cars, path)
    expect_equal(read_dataset(path)$x, cars[1:3])
    write(iris, path)
    expect_equal(as.data.frame(read_dataset(path)), iris)
  }
})

test_that("a row that does not fit is an error wherever it is", {
  rows <- c("a,b,class", rep(c("1,2,x", "3,4,y"), 150))
  for (line in c(2, 3, 250, 301)) {
    expect_fault(read_lines(replace(rows, line, "1,x")), line, "has 2 cells")
    expect_fault(read_lines(replace(rows, line, "1,2,3,x")), line, "has 4 cells")
    expect_fault(read_lines(replace(rows, line, "1,2,\"x")), line, "never closed")
  }
  expect_fault(read_lines(c("1,x", rows[-1])), 1, "has 2 cells")
  expect_fault(read_lines(c("a,class", rows[-1])), 1, "has 2 cells")
  expect_fault(read_lines(c("a,b,c,class", rows[-1])), 1, "has 4 cells")
  expect_fault(read_lines(rows[1]), 1, "no rows")
  expect_fault(read_lines(c(rows, rows)), 302, "header comes again")
  expect_fault(read_lines(c(rows[1:7], "Total,18,")), 8, "`Total`")
})

test_that("measurements never become categories unasked", {
  rows <- c("v,class", paste0(1:3000 / 4, c(",a", ",b")))
  stray <- replace(rows, 2500, "n.d.,a")
  expect_fault(read_lines(stray), 2500, "`n.d.` is not a plain one")
  expect_equal(read_lines(stray, na = "n.d.")$x$v, replace(1:3000 / 4, 2499, NA))
  expect_s3_class(read_lines(stray, nominal = "v")$x$v, "factor")
  for (cell in c("12%", "$5", "\"1,234.5\"", "(0.5)")) {
    expect_fault(read_lines(c("v,class", paste0(cell, c(",a", ",b")))), 2, "plain numbers")
  }
  ambiguous <- c("v\tclass", "1,234\ta", "2,500\tb")
  expect_fault(read_lines(ambiguous), 2, "`dec`")
  expect_equal(read_lines(ambiguous, dec = ",")$x$v, c(1.234, 2.5))
  expect_fault(read_lines(c("v;w;class", "1.234;2,5;a", "2.500;3,5;b")), 2, "`1.234`")
  expect_equal(read_lines(c("v w class", "1 2,5 a", "2 3,5 b"))$x$w, c(2.5, 3.5))
  doors <- c("doors,class", "2,a", "4,b", "5more,a")
  expect_message(data <- read_lines(doors), "5more", class = "featsemble_message_mixed")
  expect_equal(data$x$doors, factor(c("2", "4", "5more")))
})

test_that("long whole numbers keep their value, early or late", {
  values <- c(1:30000, 2^40, 1:500)
  rows <- c("v,class", paste0(format(values, scientific = FALSE), ",a"))
  expect_identical(read_lines(rows)$x$v, values)
  codes <- c("12345678901234567", "12345678901234568")
  data <- read_lines(c("id,v,class", paste0(codes, ",1,a")), group = "id")
  expect_equal(as.character(data$group), codes)
})

test_that("levels that look alike, and dates that are ambiguous, do not pass unseen", {
  twice <- c(clean, "30,1,red,Yes")
  expect_fault(read_lines(twice), NULL, "`Yes`, `yes`")
  expect_equal(nlevels(read_lines(twice, nominal = "class")$y), 3)
  pasted <- c(clean, "30,1,dark\u00a0blue,no")
  expect_message(read_lines(pasted), class = "featsemble_message_spelling")
  dates <- c("day,class", "01/02/2024,a", "03/02/2024,b")
  expect_message(read_lines(dates), "`day`", class = "featsemble_message_dates")
})

test_that("names stay as typed, and repeated ones stay addressable", {
  lines <- c("1007_s_at,HLA-A {x},TP53,TP53,class", "1,2,3,4,a", "5,6,7,8,b")
  expect_message(data <- read_lines(lines), "TP53", class = "featsemble_message_renamed")
  expect_named(data$x, c("1007_s_at", "HLA-A {x}", "TP53", "TP53.1"))
})

test_that("a table that is written as delimited text is read back", {
  withr::local_seed(1)
  path <- withr::local_tempfile()
  for (trial in 1:60) {
    table <- random_table(c("a", "b c", "it's", "x,y", "u;v", "say \"so\"", "two\nlines", "#z"))
    sep <- sample(c(",", ";", "\t"), 1)
    dec <- if (sep == ";") "," else "."
    data.table::fwrite(table, path, sep = sep, dec = dec, na = sample(c("", "?", "NA"), 1))
    as_text <- function(frame) lapply(frame, as.vector)
    expect_equal(as_text(as.data.frame(read_dataset(path))), as_text(table), tolerance = 1e-13)
  }
})

test_that("a C4.5 schema gives names, types and levels, and prose does not", {
  folder <- withr::local_tempdir()
  schema <- c(
    "| About: the data", ">50K, <=50K.", "", "age: continuous. | years", "id: ignore.",
    "doors: 4, 2,", "  5\\,6."
  )
  local_file(schema, "set.names", folder = folder)
  path <- local_file(c("|1x3", "30, 1, 2, <=50K.", "?, 2, 4, >50K.|7"), "set.test", folder = folder)
  expect_message(data <- read_dataset(path), "`id`")
  expect_equal(data$x, data.frame(age = c(30, NA), doors = factor(c(2, 4), c("4", "2", "5,6"))))
  expect_equal(data$y, factor(c("<=50K", ">50K"), c(">50K", "<=50K")))
  old <- local_file(c("30,1,2,<=50K", "old,2,4,>50K"), "set.data", folder = folder)
  expect_fault(read_dataset(old), 2, "`old`")

  path <- local_file(c("1.5,2,a", "2.5,3,b"), "set.data", folder = folder)
  expect_message(read_dataset(path), "declares 4 columns")
  local_file(c("kind.", "v: continuous.", "kind: 3, 2.", "w: a, b."), "set.names", folder = folder)
  expect_equal(read_dataset(path)$y, factor(2:3, 3:2))
  local_file(c("1. Title: Wine", "2. Sources: many, old."), "set.names", folder = folder)
  expect_named(expect_silent(read_dataset(path))$x, c("V1", "V2"))
})

test_that("a spreadsheet reads as its table does", {
  skip_if_not_installed("readxl")
  book <- readxl::readxl_example("datasets.xlsx")
  expect_equal(as.data.frame(read_dataset(book, sheet = "chickwts")), chickwts)
  old_book <- readxl::readxl_example("datasets.xls")
  expect_equal(read_dataset(old_book, "am", sheet = "mtcars")$x$wt, mtcars$wt)
  expect_error(read_dataset(book, sheet = "none"), "no such sheet")
  expect_fault(read_dataset(book, max_bytes = 1000), NULL, "`max_bytes`")
})
