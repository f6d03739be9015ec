arff <- function(attributes, rows) c("@relation r", paste("@attribute", attributes), "@data", rows)
two_columns <- function(...) arff(c("a numeric", "y {n,p}"), c(...))

test_that("a sparse row leaves out zeros and first levels", {
  data <- read_lines(two_columns("{0 2,1 p}", "{}", "3,p", "{0 ?}"))
  expect_s4_class(data$x, "dgCMatrix")
  expect_equal(data$x[, "a"], c(2, 0, 3, NA))
  expect_equal(data$y, factor(c("p", "n", "p", "n")))
})

test_that("nominal features of a sparse file stay nominal, within the limit", {
  lines <- arff(c("a {u,v}", "s string", "b real", "y {n,p}"), c("{0 v,1 hi}", "{2 5,3 p}"))
  expected <- data.frame(a = factor(c("v", "u")), s = c("hi", ""), b = c(0, 5))
  expect_equal(read_lines(lines)$x, expected)
  expect_fault(read_lines(lines, max_bytes = 40), NULL, "`max_bytes`")
})

test_that("a quoted question mark is a level, and so is a declared NA", {
  data <- read_lines(arff(c("a {'?',x,NA}", "y {n,p}"), c("'?',n", "?,p", "NA,p")))
  expect_equal(as.integer(data$x$a), c(1, NA, 3))
  expect_equal(levels(data$x$a), c("?", "x", "NA"))
})

test_that("the dialects of published files are read", {
  data <- read_lines(eol = "\r\n", c(
    "\ufeff% caf\u00e9's", "@RELATION 'a b'", "", "@Attribute\ta INTEGER [1,10]",
    "@attribute 'b c'{ z, 'it\\'s',", "  \"5%\" } % a comment", "@attribute y {p n}",
    "@DATA % rows",
    "1 z p", "2, 'it\\'s' ,n,", "+3,,\"5%\",p % why", " ", ",,", ",z,n", "NA,<null>,?", "\032"
  ))
  levels <- c("z", "it's", "5%")
  expect_equal(data$x$a, c(1, 2, 3, NA, NA))
  expect_equal(data$x$`b c`, factor(levels[c(1, 2, 3, 1, NA)], levels))
  expect_equal(data$y, factor(c("p", "n", "p", "n", NA), c("p", "n")))
})

test_that("strings, dates, weights and numeric gaps are read", {
  lines <- arff(
    c("s string", "d date", "e date \"dd MMM yyyy\"", "v real", "y {n,p}"),
    c("'a\\nb',2001-04-03T12:12:12,'03 Feb 2004',-999,n,{2}", "?,?,?,1,p")
  )
  expect_message(data <- read_lines(lines, na = "-999"), class = "featsemble_message_weights")
  expect_equal(data$x$s, c("a\nb", NA))
  expect_equal(data$x$d, as.POSIXct(c("2001-04-03 12:12:12", NA), tz = "UTC"))
  expect_equal(data$x$e, as.POSIXct(c("2004-02-03", NA), tz = "UTC"))
  expect_equal(data$x$v, c(NA, 1))
  expect_equal(read_lines(two_columns("-9,n", "2,p"), na = -9)$x$a, c(NA, 2))
  expect_fault(read_lines(arff(c("d date", "y {n}"), "soon,n")), 5, "`soon` is not a date")
})

test_that("the target is the declared one, else the class, else the last", {
  columns <- c("a {u,v}", "Class {n,p}", "b real[0,9]", "c real")
  rows <- c("u,n,1,0.5", "v,p,2,1.5")
  expect_equal(read_lines(arff(columns, rows))$target, "Class")
  expect_equal(read_lines(arff(sub("Class", "k", columns), rows))$y, c(0.5, 1.5))
  keel <- append(arff(columns, rows), c("@inputs Class, b", "@outputs a"), 5)
  expect_message(data <- read_lines(keel), "`c`", class = "featsemble_message_unused")
  expect_equal(c(data$target, names(data$x)), c("a", "Class", "b"))
  expect_error(read_lines(sub("@outputs a", "@outputs a, c", keel)), "several outputs")
})

test_that("a broken file is refused at its line", {
  expect_fault(read_lines(two_columns("1,n", "x,p")), 6, "`a` is numeric, but holds `x`")
  expect_fault(read_lines(two_columns("1,{q}")), 5, "weight is not a number")
  expect_fault(read_lines(two_columns("1,q")), 5, "`q` is not a declared level of `y`")
  expect_fault(read_lines(two_columns("1,n,p")), 5, "has 3 values, but the header declares 2")
  expect_fault(read_lines(two_columns("1,'n")), 5, "never closed")
  expect_fault(read_lines(two_columns("{2 1}")), 5, "not an index from 0 to 1")
  expect_fault(read_lines(two_columns("{0 1,0 2}")), 5, "Index 0 comes twice")
  expect_fault(read_lines(two_columns("{0 1,")), 5, "closing brace")
  expect_fault(read_lines(two_columns()), 4, "no rows")
  expect_fault(read_lines(two_columns()[1:3]), 3, "cut short")
  expect_fault(read_lines(two_columns("1,n", "2,"), eol = c(rep("\n", 5), "")), 6, "cut short")
  expect_fault(read_lines(arff("a b real", "1")), 2, "needs quotes")
  expect_fault(read_lines(arff("a {u,v", "u")), 2, "no closing brace")
  expect_fault(read_lines(arff("bag relational", "1")), 2, "relational")
})

test_that("a table that is written as ARFF is read back", {
  withr::local_seed(1)
  quoted <- function(text) paste0("'", gsub("(['\\\\])", "\\\\\\1", text), "'")
  for (trial in 1:40) {
    table <- random_table(c("a", "?", "b c", "it's", "x,y", "{", "5%", "\\", "\u00e9", "NA"))
    types <- vapply(table, function(column) {
      if (is.factor(column)) paste0("{", toString(quoted(levels(column))), "}") else "real"
    }, "")
    cells <- vapply(table, function(column) {
      text <- if (is.factor(column)) quoted(column) else sprintf("%.17g", column)
      replace(text, is.na(column), "?")
    }, character(nrow(table)))
    rows <- apply(cells, 1, paste, collapse = sample(c(",", ", ", " ", "\t"), 1))
    if (trial %% 2 == 0) {
      stored <- sapply(table, function(column) !(as.double(column) - is.factor(column)) %in% 0)
      pairs <- ifelse(stored, paste(col(cells) - 1, cells), NA)
      rows <- apply(pairs, 1, function(row) paste0("{", toString(stats::na.omit(row)), "}"))
    }
    lines <- arff(paste(quoted(names(table)), types), rows)
    data <- suppressMessages(read_lines(lines, eol = sample(c("\n", "\r\n", "\r"), 1)))
    expect_identical(as.data.frame(data), table)
  }
})

test_that("short decimals are rounded as exactly as long ones", {
  withr::local_seed(2)
  text <- sprintf("%.*f", sample(1:11, 2000, TRUE), stats::rnorm(2000, sd = 100))
  # Padding takes a number past the shortcut for 15 digits, to the C++ library.
  rows <- paste0(text, ",", text, strrep("0", 16), ",n")
  data <- read_lines(arff(c("a real", "b real", "y {n}"), rows))
  expect_identical(data$x$a, data$x$b)
  expect_equal(data$x$a, as.double(text), tolerance = 1e-15)
})

test_that("rows longer than the reader's buffer are read whole", {
  p <- 50000
  rows <- paste0(c(toString(seq_len(p)), toString(-seq_len(p))), ",", c("n", "p"))
  data <- read_lines(arff(c(paste0("g", seq_len(p), " real"), "y {n,p}"), rows), eol = "\r\n")
  expect_equal(unlist(data$x, use.names = FALSE), c(rbind(seq_len(p), -seq_len(p))))
})

test_that("play tennis has the information gains of Quinlan's example", {
  tennis <- read_dataset(system.file("extdata", "play_tennis.arff", package = "featsemble"))
  entropy <- function(...) {
    share <- prop.table(table(...))
    -sum(share * log2(share), na.rm = TRUE)
  }
  gains <- vapply(tennis$x, function(x) entropy(x) + entropy(tennis$y) - entropy(x, tennis$y), 0)
  expected <- c(outlook = 0.2467, temperature = 0.0292, humidity = 0.1518, windy = 0.0481)
  expect_equal(round(gains, 4), expected)
})
