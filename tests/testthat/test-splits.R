y <- rep(c("a", "b", "c"), c(61, 30, 12))
schemes <- list(
  split_cv(5, 2), split_5x2(), split_loo(), split_holdout(), split_subsample(3),
  split_bootstrap(3), split_bootstrap(3, balanced = TRUE)
)

test_that("folds test each row once in each repetition, in the class proportions", {
  splits <- splits_of(y, split_cv(10, repeats = 3))
  expect_identical(splits$repetition, rep(1:3, each = 10))
  for (tests in split(splits$test, splits$repetition)) {
    expect_identical(sort(unlist(tests)), seq_along(y))
    counts <- sapply(tests, function(rows) c(table(y[rows]), length(rows)))
    expect_true(all(apply(counts, 1, function(count) diff(range(count))) <= 1))
  }
  expect_length(unique(splits$test), 30)
  expect_identical(splits$train, lapply(splits$test, setdiff, x = seq_along(y)))
})

test_that("each scheme has its shape", {
  expect_identical(splits_of(y, split_loo())$test, as.list(seq_along(y)))
  expect_identical(splits_of(y, split_5x2())$fold, rep(1:2, 5))
  expect_equal(c(table(y[splits_of(y, split_holdout())$train[[1]]])), c(a = 41, b = 20, c = 8))
  balanced <- splits_of(y, split_bootstrap(7, balanced = TRUE))
  expect_identical(tabulate(unlist(balanced$train)), rep(7L, 103))
  expect_identical(balanced$test, lapply(balanced$train, setdiff, x = seq_along(y)))
  expect_identical(
    splits_of(y, split_bootstrap(3, estimate = "632")),
    splits_of(y, split_bootstrap(3))
  )
})

test_that("every scheme keeps groups whole, and folds are still stratified", {
  group <- rep(1:40, rep(1:4, 10))
  labels <- ifelse(group %% 5 == 0, "rare", "common")
  for (scheme in schemes) {
    splits <- splits_of(labels, scheme, group)
    shared <- Map(
      function(train, test) intersect(group[train], group[test]),
      splits$train,
      splits$test
    )
    expect_length(unlist(shared), 0)
  }
  for (rows in splits_of(labels, split_cv(4), group)$test) expect_setequal(labels[rows], labels)
  # Here the rare class is never the commonest of a group.
  mixed <- replace(rep("common", 120), 1:5 * 3, "rare")
  for (rows in splits_of(mixed, split_cv(5), rep(1:40, each = 3))$test) {
    expect_equal(sum(mixed[rows] == "rare"), 1)
  }
})

test_that("a rare class goes one to a fold, and folds without it have no value", {
  data <- as_dataset(cbind(a = 1:500), rep(c("no", "yes"), c(495, 5)))
  for (rows in splits_of(data$y, split_cv(5))$test) expect_equal(sum(rows > 495), 1)
  expect_message(
    study <- seeded_study(data, "all", "knn"),
    "5 values are undefined.*balanced_accuracy"
  )
  expect_equal(
    c(tapply(is.na(study$results$value), study$results$metric, sum)),
    c(accuracy = 0, balanced_accuracy = 5)
  )
  expect_output(print(study), "undefined")
})

test_that("rows without a label are in no split", {
  splits <- splits_of(replace(y, 1:3, NA), split_custom(list(2:80)))
  expect_identical(splits[1:2], list(train = list(4:80), test = list(81:103)))
  expect_identical(sort(unlist(splits_of(replace(y, 1:3, NA), split_cv(3))$test)), 4:103)
})

test_that("custom splits come from lists or from rsample", {
  # The parts of rsample's objects that hold the rows.
  resamples <- data.frame(id = 1:2)
  resamples$splits <- list(
    list(in_id = c(5, 5, 1:70), out_id = NA),
    list(in_id = 50:103, out_id = 3:1)
  )
  class(resamples) <- c("rset", "data.frame")
  splits <- splits_of(y, split_custom(resamples))
  expect_equal(splits$train, list(sort(c(5, 5, 1:70)), 50:103))
  expect_equal(splits$test, list(71:103, 1:3))
  expect_equal(splits_of(y, split_custom(test = list(1:3, 4:9)))$train, list(4:103, c(1:3, 10:103)))
})

test_that("splits that leak or cannot be made are refused", {
  expect_error(
    splits_of(y, split_custom(1:70, 70:103)),
    "row 70 in both",
    class = "featsemble_error_leak"
  )
  expect_error(
    splits_of(y, split_custom(1:70), 1:103 %/% 4),
    "row 71",
    class = "featsemble_error_leak"
  )
  expect_error(splits_of(y, split_custom(100:110)), "row 110.*103", class = "featsemble_error")
  expect_error(
    splits_of(y, split_cv(10), 1:103 %% 6),
    "10 folds.*groups.*6",
    class = "featsemble_error"
  )
  expect_error(splits_of(y, split_given()), "own test set", class = "featsemble_error")
  expect_error(
    splits_of(c("a", "b"), split_holdout()),
    "No row is left",
    class = "featsemble_error"
  )
  expect_error(
    splits_of(rep(1:2, 20000), split_loo()),
    "too many",
    class = "featsemble_error_limit"
  )
  expect_error(ensemble("anova", split_given()), "for studies", class = "featsemble_error")
  expect_error(split_custom(list(c(1, NA))), "row numbers", class = "featsemble_error")
})
