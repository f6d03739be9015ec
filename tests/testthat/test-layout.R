long_names <- function(ids) paste0(strrep("start_", 8), ids, strrep("_finish", 6))

test_that("shortened names fit, and differ if the names do", {
  twice <- c(outer(long_names(1:3), long_names(1:2), paste0))
  for (names in list(long_names(1:120), twice, strrep("a", 50:52))) {
    for (width in c(8, 16, 40)) {
      given <- c(names, "brief", names)
      short <- shorten(given, width)
      expect_lte(max(nchar(short)), width)
      expect_identical(match(short, short), match(given, given))
    }
  }
  expect_match(shorten(long_names(c("left", "right")))[2], "right")
})

test_that("a list that does not fit counts the rest", {
  expect_identical(fit_list(month.abb[1:4], 18), "Jan, Feb, Mar, Apr")
  expect_identical(fit_list(month.abb, 20), "Jan, Feb and 10 more")
  expect_identical(fit_list(month.abb, 19), "Jan and 11 more")
})

test_that("printouts of long names and many classes fit 80 columns", {
  withr::local_seed(1)
  x <- stats::setNames(as.data.frame(matrix(rnorm(100 * 300), 100)), long_names(1:300))
  x[1:2] <- 1
  data <- as_dataset(x, long_names(rep(1:20, 5)))
  members <- stats::setNames(list("anova", "kruskal"), long_names(1:2))
  fit <- select_features(data, ensemble(members), keep = 200)
  study <- evaluate_methods(
    stats::setNames(list(data), long_names(1)), members, clf_vote("naive_bayes"), 5, split_cv(2)
  )
  for (object in list(data, fit, summary(fit), study)) {
    expect_lte(max(nchar(capture.output(print(object)))), 80)
  }
  expect_output(print(summary(fit)), "and 270 more")
  expect_match(plot(fit)$labels$title, "200 of 300 features kept; the best 20 shown")
})

test_that("a table shortens nothing that fits", {
  flowers <- as_dataset(iris, "Species")
  study <- evaluate_methods(flowers, "anova", clf_vote("naive_bayes"), 2, seed = 1)
  expect_output(print(summary(study)), "majority of naive_bayes")
})

test_that("the default method is printed in two lines, and summarised in full", {
  fit <- seeded_fit(Species ~ ., iris, keep = 2)
  printed <- capture.output(print(fit))
  expect_lte(grep("^Kept", printed) - grep("^Method", printed), 2)
  expect_output(print(summary(fit)), "redundancy = ")
})

test_that("a test between methods with long names prints within 80 columns", {
  results <- graded_results(8, 2)
  colnames(results) <- paste0(strrep("a long name ", 5), c("one", "two"))
  lines <- utils::capture.output(higher(compare_wilcoxon, results))
  expect_lte(max(nchar(lines)), 80)
  expect_match(lines, "one minus .*two", all = FALSE)
})
