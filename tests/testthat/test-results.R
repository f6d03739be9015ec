clean <- rbind(iris = c(a = 95.3, b = 94.7), wine = c(97.1, 97.8), sonar = c(81, 78.4))
wide <- data.frame(data = rownames(clean), clean, row.names = NULL)
long <- data.frame(Data.set = rownames(clean), Model = rep(c("a", "b"), each = 3), acc = c(clean))

means_of <- function(x, ...) as_results(x, ..., higher_is_better = TRUE)$means

test_that("wide and long tables give the same results", {
  expect_equal(means_of(clean), clean)
  expect_equal(means_of(as.data.frame(clean)), clean)
  expect_equal(means_of(wide), clean)
  expect_equal(means_of(as.matrix(wide)), clean)
  expect_equal(means_of(setNames(wide, c("", "a", "b"))), clean)
  expect_equal(means_of(long), clean)
  expect_equal(means_of(setNames(long, c("u", "v", "w")), "u", "v", "w"), clean)
  expect_equal(means_of(long[6:1, ])[3:1, 2:1], clean)
  expect_equal(means_of(cbind(wide, note = "fine"), methods = c("b", "a")), clean[, 2:1])
  expect_equal(means_of(data.table::as.data.table(wide)), clean)
})

test_that("cells are read as people type them", {
  typed <- data.frame(
    data = c(" iris", "wine\u00a0", "sonar", ""),
    a = c("**95.3** \u00b1 1.2", "97,1 +/- 0,8", "81% (1)", ""),
    b = factor(c("$94.7 \\pm 1.5$", "\\textbf{97.8}*", " 78.4+-4.4 ", NA))
  )
  results <- higher(as_results, typed)
  expect_equal(results$means, clean)
  expect_equal(c(results$spread), c(1.2, 0.8, NA, 1.5, NA, 4.4))
  odd <- cbind(c("\u22120.5", "n/a", "-", "1e-2"), "0")
  expect_equal(unname(means_of(odd)[, 1]), c(-0.5, NA, NA, 0.01))
  expect_identical(c(means_of(cbind(pi, exp(1)))), c(pi, exp(1)))
})

test_that("averages, sizes and deviations are not taken for results", {
  extra <- cbind(X = 1:3, wide, n = c(150, 178, 208), a_sd = 2, Mean = round(rowMeans(clean), 1))
  expect_message(expect_equal(means_of(extra), clean), "`X`, `n`, `a_sd`, `Mean`")
  footed <- rbind(clean, Average = colMeans(clean), `Avg. rank` = c(1.3, 1.7))
  expect_message(expect_equal(means_of(footed), clean), "`Average`, `Avg. rank`")
  expect_equal(colnames(means_of(cbind(clean, mean = 90))), c("a", "b", "mean"))
})

test_that("folds and classifiers never count as data sets", {
  refused <- function(x) expect_error(means_of(x), "`split", class = "featsemble_error_folds")
  named <- function(...) `rownames<-`(rbind(clean, 90), c(...))
  refused(rbind(wide, wide))
  refused(rbind(long, long))
  refused(rbind(clean, clean))
  refused(as.data.frame(rbind(clean, clean)))
  refused(data.frame(fold = 1:3, a = clean[, 1], b = clean[, 2]))
  refused(named("Fold1", "Fold2", "Fold3", "Fold4"))
  refused(named("iris_1", "iris_2", "wine_1", "wine_2"))
  refused(named("iris (knn)", "iris (svm)", "wine (knn)", "wine (svm)"))
  expect_equal(nrow(means_of(named("monks-1", "monks-2", "monks-3", "prep1"))), 4)
  expect_equal(nrow(means_of(named("a_1", "a_2", "b_1", "b_2"), split = FALSE)), 4)
  expect_equal(c(means_of(clean, split = TRUE)), unname(colMeans(clean)))

  both <- rbind(cbind(long, classifier = "knn"), cbind(long, classifier = "svm"))
  expect_error(means_of(both), "knn.*svm", class = "featsemble_error")
  expect_equal(means_of(both, classifier = "svm"), clean)
  expect_equal(means_of(cbind(long, keep = rep(c(5, 10), each = 6)), keep = 10), clean)
})

test_that("folds are averaged, and a lost fold does not vanish", {
  folds <- rbind(cbind(long, fold = 1), cbind(transform(long, acc = acc - 2), fold = 2))
  results <- higher(as_results, folds, split = "fold")
  expect_equal(results$means, clean - 1)
  expect_equal(c(results$spread), rep(sqrt(2), 6))
  expect_equal(higher(as_results, tidy(results), split = "split")$means, clean - 1)
  expect_equal(summary(higher(as_results, folds[-1, ], split = "fold"))$missing, c(1, 0))
  folds$acc[c(1, 4)] <- NA
  expect_message(thinned <- means_of(folds, split = "fold"), "left out of `iris`")
  expect_equal(thinned[1, ], clean[1, ] - 2)
})

test_that("a mix of scales is named, and small percentages are not", {
  refused <- function(x, where) expect_error(means_of(x), where, class = "featsemble_error_scale")
  refused(clean / rep(c(1, 100), each = 3), "`b` on `iris`")
  refused(clean / c(1, 100, 1), "`a` on `wine`")
  refused(replace(clean, 3, 0.81), "`a` on `sonar`\\.")
  refused((100 - clean) / c(1, 100, 1), "`a` on `wine`")
  errors <- rbind(100 - clean, mushroom = 0, dermatology = c(0.9, 2.1))
  expect_equal(means_of(errors), errors)
  expect_equal(means_of(clean / c(1, 100, 1), check_scale = FALSE), clean / c(1, 100, 1))
})

test_that("a table that cannot be read says where", {
  refused <- function(x, why, ...) expect_error(means_of(x, ...), why, class = "featsemble_error")
  refused(replace(clean, 2, "{97} or so"), "\\{97\\} or so.*`a` on `wine`")
  refused(replace(clean, 2, "1,234"), "decimals or thousands")
  refused(replace(clean, 2, Inf), "`a` on `wine` is infinite")
  refused(cbind(clean, a = 90), "Several columns are called `a`")
  refused(transform(wide, data = c("iris", "", "sonar")), "blank in row 2")
  refused(transform(wide, data = c("iris", "Iris", "sonar")), "only in case")
  refused(data.frame(method = c("a", "b"), t(clean)), "transpose")
  refused(cbind(long, auc = 90), "`acc`, `auc`")
  refused(wide, "`dataset` names `name`", dataset = "name")
  refused(wide, "no such column", classifier = "knn")
  refused(cbind(k = 1:3, clean), "`k` holds whole numbers")
  refused(cbind(genes = 2000, clean / 100), "`genes` holds whole numbers")
  refused(matrix(NA, 2, 2), "every cell is blank")
  refused(wide[0, ], "no results")
  refused(list(1, 2), "a study, a matrix or a data frame")
})

test_that("results print their shape", {
  expect_output(print(higher(as_results, long)), "2 methods on 3 data sets.*higher is better")
})

test_that("a table shows means, spreads and ranks, with the best in bold", {
  skip_if_not_installed("knitr")
  folds <- data.frame(
    data = rep(c("p", "q", "r"), each = 2), fold = 1:2,
    a = c(2, 4, 5, 5, 3, NA), b = c(6, 8, 5, 5, 2, 2)
  )
  table <- results_table(folds, digits = 1, split = "fold", higher_is_better = FALSE)
  cells <- lapply(strsplit(table[-(1:2)], "|", fixed = TRUE), function(row) trimws(row[-1]))
  expect_equal(cells[[1]], c("p", "**3.0** \u00b1 1.4 (1)", "7.0 \u00b1 1.4 (2)"))
  expect_equal(cells[[2]][2:3], rep("**5.0** \u00b1 0.0 (1.5)", 2))
  expect_equal(cells[[3]][2], "--")
  expect_equal(cells[[4]], c("Mean rank", "**1.25**", "1.75"))
})

test_that("names in a table stay text", {
  skip_if_not_installed("knitr")
  dimnames(clean) <- list(c("[1] a&b", "50%\nof", "x\\y"), c("a|*b*", "<i>_$"))
  latex <- higher(results_table, clean, "latex", caption = "#1")
  wanted <- c("{[}1] a\\&b", "50\\% of", "x\\textbackslash{}y", "\\textgreater{}\\_\\$", "\\#1")
  for (text in wanted) expect_match(latex, text, fixed = TRUE)
  markdown <- results_table(higher(compare_methods, clean))
  expect_match(markdown[1], "a&#124;\\*b\\*", fixed = TRUE)
  expect_match(markdown[1], "\\<i\\>\\_\\$", fixed = TRUE)
})
