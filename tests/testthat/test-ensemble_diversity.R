test_that("members' rankings are correlated overall and by pair", {
  method <- ensemble(c("info_gain", "relieff"), split_subsample(2))
  fit <- seeded_fit(am ~ ., mtcars, method, keep = 3, always = "hp")
  ranks <- stats::na.omit(fit$members$ranks)
  expected <- cbind(c(as.dist(cor(ranks))), c(as.dist(cor(ranks, method = "kendall"))))
  expect_equal(
    ensemble_diversity(fit),
    data.frame(measure = c("spearman", "kendall"), estimate = colMeans(expected), pairs = 6)
  )
  pairs <- ensemble_diversity(fit, by_pair = TRUE)
  expect_equal(pairs$estimate, c(expected))
  members <- c("info_gain_1", "relieff_1", "info_gain_2", "relieff_2")
  expect_identical(rbind(pairs$first, pairs$second)[, 7:12], utils::combn(members, 2))
})

test_that("members that share no features are no pair", {
  fit <- seeded_fit(am ~ ., mtcars, ensemble("anova", split_subsample(3)), keep = 3)
  fit <- with_unseen(fit, cbind(1:10 > 5, 1:10 <= 5, FALSE))
  expect_identical(ensemble_diversity(fit)$pairs, c(2, 2))
  expect_identical(ensemble_diversity(fit, by_pair = TRUE)$estimate[1], NA_real_)
})

test_that("the diversity of predictions follows Kuncheva and Whitaker's formulas", {
  withr::local_seed(1)
  truth <- sample(c("p", "q", "r"), 200, replace = TRUE)
  hard <- runif(200)
  labels <- replicate(5, ifelse(runif(200) < hard, sample(truth), truth))
  right <- labels == truth
  by_pair <- utils::combn(5, 2, function(pair) {
    n <- table(right[, pair[1]], right[, pair[2]]) / 200
    odds <- n[1] * n[4] / (n[2] * n[3])
    c((odds - 1) / (odds + 1), cor(right[, pair])[2], n[2] + n[3], n[1])
  })
  l <- rowSums(right)
  expected <- c(
    rowMeans(by_pair),
    mean(by_pair[3, ]) * 4 / 10,
    mean(pmin(l, 5 - l)) / (5 - 3),
    1 - sum(l * (5 - l)) / 5 / (200 * 4 * mean(right) * (1 - mean(right)))
  )
  result <- ensemble_diversity(labels, truth)
  expect_equal(result$estimate, expected)
  expect_equal(ensemble_diversity(labels, truth, by_pair = TRUE)$estimate, c(t(by_pair)))
  recoded <- as.data.frame(labels)
  recoded$V2 <- factor(recoded$V2, levels = c("z", "r", "q", "p"))
  expect_identical(ensemble_diversity(recoded, factor(truth)), result)
  expect_message(dropped <- ensemble_diversity(rbind(labels, "p"), c(truth, NA)), "Dropped 1 row")
  expect_identical(dropped, result)
})

test_that("a member that is never wrong leaves its pairs out of Q", {
  labels <- cbind(c(1, 1, 2, 2), c(2, 1, 2, 2), c(1, 2, 2, 2))
  result <- ensemble_diversity(labels, c(1, 1, 2, 2), c("q", "disagreement"))
  expect_equal(result[-1], data.frame(estimate = c(-1, 1 / 3), pairs = c(1, 3)))
  expect_identical(ensemble_diversity(labels[, c(1, 1)], labels[, 1], "kappa")$estimate, NA_real_)
})

test_that("bad input to diversity names its cause", {
  labels <- cbind(a = c("p", "q"), b = c("q", "q"))
  refuses <- function(message, ...) {
    expect_error(ensemble_diversity(...), message, class = "featsemble_error")
  }
  refuses("two or more", labels[, 1, drop = FALSE], c("p", "q"))
  refuses("`truth` must be", labels)
  refuses("has length 1", labels, "p")
  refuses("No prediction is one", labels, 0:1)
  refuses("`b` has missing", replace(labels, 4, NA), c("p", "q"))
  refuses("`measure` must be", labels, c("p", "q"), "entropy", by_pair = TRUE)
  refuses("no members", select_features(Species ~ ., iris, "anova", keep = 2))
})

test_that("a voting model's members are compared on new rows", {
  train <- iris[c(TRUE, FALSE), ]
  test <- iris[c(FALSE, TRUE), ]
  members <- ensemble(lapply(names(iris)[1:3], fixed_scores))
  model <- fit_classifier(Species ~ ., train, "lda", members, keep = 1, vote = "majority")
  labels <- lapply(names(iris)[1:3], function(name) {
    classes_of(train[name], train$Species, "lda", test)
  })
  expected <- ensemble_diversity(list2DF(stats::setNames(labels, 1:3)), test$Species)
  expect_equal(ensemble_diversity(model, test, test$Species), expected)
  expect_equal(ensemble_diversity(model, test, "Species"), expected)
  expect_equal(ensemble_diversity(model, as_dataset(test, "Species")), expected)
  plain <- fit_classifier(Species ~ ., train, "lda", "all")
  expect_error(ensemble_diversity(plain, test, "Species"), "vote", class = "featsemble_error")
})
