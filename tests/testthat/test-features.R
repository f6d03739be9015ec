test_that("names are ordered by their bytes in UTF-8", {
  withr::local_seed(1)
  pieces <- c("a", "B", "1", "_", " ", "\u00e9", "\u4e2d", "a long shared prefix")
  draw <- function(length) paste(sample(pieces, length, TRUE), collapse = "")
  names <- c(vapply(sample(0:5, 3000, TRUE), draw, ""), iconv("\u00e9a", "UTF-8", "latin1"))
  expect_identical(byte_order(names), order(enc2utf8(names), method = "radix"))
  expect_identical(byte_order(character()), integer())
})

test_that("text becomes a factor with one level for each text, whatever its encoding", {
  text <- c("\u00e9", "b", NA, iconv("\u00e9", "UTF-8", "latin1"), "NA", "", "b")
  expected <- factor(text, c("", "NA", "b", "\u00e9"))
  x <- as_features(data.frame(plain = text, marked = I(text), empty = NA_character_))
  expect_identical(x$plain, expected)
  expect_identical(x$marked, expected)
  expect_identical(x$empty, factor(rep(NA, 7)))
})

test_that("text with many levels and gaps is coded as factor() codes it", {
  withr::local_seed(1)
  text <- sample(c(paste0("level", 100:399), NA), 5000, TRUE)
  expect_identical(as_sorted_factor(text), factor(text))
})

test_that("a name that repeats in another encoding is refused", {
  x <- matrix(1:8, 4, dimnames = list(NULL, c("\u00e9", iconv("\u00e9", "UTF-8", "latin1"))))
  expect_error(select_features(x, gl(2, 2)), "unique", class = "featsemble_error_data")
})
