two_species <- droplevels(iris[51:150, ])

# Three methods of one feature each, the first much the best.
fixed_study <- function(resampling, data = as_dataset(two_species, "Species"), ...) {
  columns <- c(petal = "Petal.Width", sepal = "Sepal.Width", length = "Sepal.Length")
  methods <- lapply(columns, function(column) sel_custom(function(x, y) column))
  evaluate_methods(data, methods, "naive_bayes", resampling = resampling, seed = 1, ...)
}

petal_less_sepal <- function(study, metric = "balanced_accuracy") {
  rows <- as.data.frame(study)
  rows <- rows[rows$metric == metric, ]
  rows$value[rows$method == "petal"] - rows$value[rows$method == "sepal"]
}

pair <- c("petal", "sepal")

test_that("the corrected t-test matches a hand calculation", {
  differences <- c(0.01, 0.03, 0.02, 0.04, 0)
  test <- compare_corrected_t(differences, test_fraction = 1 / 5)
  expect_equal(round(c(test$statistic[[1]], test$p.value), 4), c(1.8856, 0.1324))
  expect_equal(c(test$conf.int), 0.02 + c(-1, 1) * qt(0.975, 4) * sqrt(0.00025 * 0.45))
  folds <- data.frame(fold = 1:5, a = 0.8 + differences, b = 0.8)
  from_table <- higher(compare_methods, folds, split = "fold", test_fraction = 0.2)
  expect_equal(from_table$test$p.value, test$p.value)
  expect_error(higher(compare_methods, folds, split = "fold"), "`test_fraction` is required")
  expect_error(compare_corrected_t(differences), "test_fraction", class = "featsemble_error_shape")
})

test_that("differences that do not vary are neither an error nor certainty", {
  expect_equal(compare_corrected_t(numeric(5), test_fraction = 0.2)$p.value, 1)
  expect_equal(compare_corrected_t(c(0.3 - 0.2, 0.1, 0.1), test_fraction = 1 / 3)$p.value, 0.25)
  expect_equal(compare_5x2cv(numeric(10))$p.value, 1)
  expect_equal(compare_5x2cv(rep(0.1, 10))$p.value, 2 / 1024)
})

test_that("the 5x2cv tests follow their formulas, however the rows are sorted", {
  differences <- c(0.02, 0.04, 0.01, 0.03, 0.05, 0.02, 0.03, 0.03, 0, 0.04)
  variances <- tapply(differences, rep(1:5, each = 2), function(d) sum((d - mean(d))^2))
  f <- sum(differences^2) / (2 * sum(variances))
  expect_equal(compare_5x2cv(differences)$p.value, pf(f, 10, 5, lower.tail = FALSE))
  expect_equal(
    compare_5x2cv(differences, test = "t")$p.value, 2 * pt(-0.02 / sqrt(mean(variances)), 5)
  )
  table <- data.frame(fold = 1:2, run = rep(1:5, each = 2), a = 0.5 + differences, b = 0.5)
  by_fold <- higher(compare_5x2cv, table[order(table$fold), ], split = c("fold", "run"))
  expect_equal(by_fold$statistic[[1]], f)
  expect_error(compare_5x2cv(differences[-1]), "ten results", class = "featsemble_error_shape")
})

test_that("McNemar's test uses the discordant rows", {
  expect_equal(compare_mcnemar(rbind(c(9, 5), c(0, 9)))$p.value, 0.0625)
  for (exact in c(TRUE, FALSE)) {
    expect_equal(compare_mcnemar(rbind(c(9, 3), c(3, 9)), exact = exact)$p.value, 1)
    expect_equal(compare_mcnemar(diag(2), exact = exact)$p.value, 1)
  }
  counts <- rbind(c(80, 12), c(3, 5))
  expect_equal(compare_mcnemar(counts, exact = FALSE)$p.value, mcnemar.test(counts)$p.value)

  predicted <- data.frame(a = factor(rep(c("y", "n"), c(7, 1))), b = rep(c("y", "n"), c(2, 6)))
  test <- compare_mcnemar(predicted, truth = rep("y", 8))
  expect_equal(test$discordant, c(a = 5, b = 0))
  expect_equal(compare_mcnemar(table(predicted$a == "y", predicted$b == "y"))$estimate[[1]], 5 / 8)
  expect_error(compare_mcnemar(predicted, truth = rep(1, 8)), "is a class of `truth`")
  expect_error(compare_mcnemar(predicted, truth = 1:3), "each of the 8 rows")
  expect_error(compare_mcnemar(all_differ), "2 x 2 table")
})

test_that("DeLong's test equals pROC's, and never turns a score round", {
  skip_if_not_installed("pROC")
  curve <- function(score) pROC::roc(mtcars$am, score, direction = "<", quiet = TRUE)
  theirs <- pROC::roc.test(curve(mtcars$carb), curve(mtcars$wt), method = "delong")
  ours <- compare_auc(mtcars[c("carb", "wt")], truth = mtcars$am)
  expect_equal(ours$statistic[[1]], theirs$statistic[[1]])
  expect_equal(ours$p.value / theirs$p.value, 1)
  expect_equal(unname(ours$auc), unname(theirs$estimate))
  expect_equal(compare_auc(cbind(mtcars$wt, 2 * mtcars$wt), truth = mtcars$am)$p.value, 1)
  expect_error(compare_auc(two_species[1:2], truth = two_species$Species), "`positive` must say")
  expect_error(compare_auc(iris[1:2], truth = iris$Species, positive = "setosa"), "two classes")
})

test_that("several splits of a study get corrected t-tests, with Holm's adjustment", {
  study <- fixed_study(split_cv(5, repeats = 2), metrics = c("balanced_accuracy", "error"))
  differences <- petal_less_sepal(study)
  expected <- mean(differences) / sqrt(var(differences) * (1 / 10 + 1 / 4))
  expect_equal(compare_corrected_t(study, pair)$statistic[[1]], expected)
  expect_equal(compare_bayes(study, pair, rope = 0)$probabilities[["right"]], pt(expected, 9))

  comparison <- compare_methods(study)
  expect_equal(comparison$pairs$statistic[1], expected * sqrt((1 / 10 + 1 / 4) / (1 / 5 + 1 / 4)))
  expect_equal(comparison$pairs$p_adjusted, p.adjust(comparison$pairs$p_value, "holm"))
  expect_equal(compare_methods(study, "error")$pairs$better[1:2], c("petal", "petal"))
  expect_equal(compare_methods(study, control = "sepal")$pairs$method1, c("petal", "length"))
  expect_error(compare_methods(study, "auc"), "balanced_accuracy", class = "featsemble_error")
  expect_error(compare_methods(study, "error", higher_is_better = TRUE), "it is FALSE")
  expect_error(compare_5x2cv(study, pair), "split_5x2", class = "featsemble_error_shape")
  expect_error(compare_mcnemar(study, pair), "has 10 splits", class = "featsemble_error_shape")
})

test_that("a 5x2 study is judged by the corrected t-test, with the combined F beside it", {
  study <- fixed_study(split_5x2())
  differences <- petal_less_sepal(study)
  f <- compare_5x2cv(differences)$statistic
  expect_equal(compare_5x2cv(study, pair)$statistic, f)
  comparison <- compare_methods(study, methods = pair)
  expect_equal(comparison$test$statistic[[1]], mean(differences) / sqrt(1.5 * var(differences)))
  expect_match(comparison$text[2], paste("F(10, 5) =", round(f, 2)), fixed = TRUE)
})

test_that("one test set gets McNemar's or DeLong's test", {
  study <- fixed_study(split_holdout(0.5), metrics = c("balanced_accuracy", "error", "auc"))
  rows <- split(study_predictions(study), ~method)
  right <- lapply(rows, function(own) own$truth == own$predicted)
  alone <- c(sum(right$petal & !right$sepal), sum(!right$petal & right$sepal))
  expect_equal(compare_mcnemar(study, pair)$p.value, binom.test(alone)$p.value)

  by_default <- compare_methods(study, methods = pair)
  expect_equal(by_default$test$p.value, binom.test(alone)$p.value)
  expect_match(by_default$text[1], "so accuracy is used")
  by_error <- compare_methods(study, "error")$pairs
  expect_equal(by_error$difference[1], petal_less_sepal(study, "error"))
  expect_equal(by_error$better[1], "petal")
  expect_equal(compare_methods(study, "auc")$pairs$difference[1], petal_less_sepal(study, "auc"))
  expect_error(compare_methods(study, "balanced_accuracy"), "not of balanced accuracy")
  expect_error(compare_corrected_t(study, pair), "several splits")
})

test_that("schemes that no test suits are refused", {
  refused <- function(study, why, ...) {
    expect_error(compare_methods(study, ...), why, class = "featsemble_error_shape")
  }
  refused(fixed_study(split_loo(), as_dataset(two_species[45:56, ], "Species")), "leave-one-out")
  refused(fixed_study(split_bootstrap(3, estimate = "632")), "632")
  grouped <- as_dataset(two_species[1:4], two_species$Species, group = rep(1:20, each = 5))
  refused(fixed_study(split_holdout(), grouped), "groups")
  refused(fixed_study(split_holdout(), as_dataset(iris, "Species"), metrics = "auc"), "two classes")
})

test_that("a study's folds are averaged, for one classifier and threshold", {
  sets <- lapply(c(a = 1, b = 2, c = 3), function(seed) {
    data <- mixed_data(seed = seed)
    as_dataset(data$x, data$y)
  })
  methods <- list(all = sel_all(), anova = sel_anova(), relieff = sel_relieff())
  classifiers <- c("knn", "naive_bayes")
  study <- evaluate_methods(sets, methods, classifiers, list(1, 3), split_cv(3), seed = 1)
  expect_error(compare_methods(study, keep = 1), "knn.*naive_bayes", class = "featsemble_error")
  expect_error(compare_methods(study, classifier = "knn"), "keep", class = "featsemble_error")

  rows <- as.data.frame(study)
  rows <- rows[rows$classifier == "naive_bayes", ]
  rows <- rows[rows$metric == "accuracy" & !grepl("1", rows$keep), ]
  means <- tapply(rows$value, unname(rows[c("dataset", "method")]), mean)
  comparison <- compare_methods(study, "accuracy", "naive_bayes", 3)
  expect_equal(comparison$results$means, means)
  expect_equal(comparison$pairs, higher(compare_methods, means)$pairs)
  expect_equal(higher(as_results, rows, split = "split")$means, means)
  expect_error(compare_corrected_t(comparison$results, c("all", "anova")), "there are 3")

  one <- as_results(study, "b", classifier = "naive_bayes", keep = 3, metric = "accuracy")
  expect_equal(compare_methods(one)$pairs$difference[1], means["b", 1] - means["b", 2])
})

test_that("a failed split makes a result missing", {
  methods <- list(all = sel_all(), frail = sel_custom(function(x, y) {
    if (any(x$Sepal.Length == 7.9)) "Petal.Width" else stop("No.")
  }))
  data <- as_dataset(two_species, "Species")
  expect_warning(study <- evaluate_methods(data, methods, "knn", 1, split_cv(3), seed = 1))
  expect_error(compare_methods(study), "`frail`", class = "featsemble_error_missing")
})

test_that("McNemar's test takes an `NA` level as missing, and numbers by their value", {
  truth <- factor(c("a", "b", NA, "a", "b", "a"))
  guesses <- data.frame(u = c("a", "b", "a", "b", "b", "a"), v = c("b", "b", "a", "a", "a", "b"))
  expect_message(test <- compare_mcnemar(guesses, truth = addNA(truth)), "1 row")
  expect_equal(unname(test$estimate), 4 / 5 - 2 / 5)
  guesses$v <- addNA(truth)
  expect_error(compare_mcnemar(guesses, truth = guesses$u), "`v` are missing")

  numbers <- data.frame(u = c(1e5, 2, 1e5, 2), v = c(100000L, 2L, 100000L, 2L))
  expect_equal(unname(compare_mcnemar(numbers, truth = numbers$u)$estimate), 0)
})
