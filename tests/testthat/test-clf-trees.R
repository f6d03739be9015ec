# The probability of class "b" for each new row.
chance_of_b <- function(x, y, new, classifier = "tree") {
  probabilities_of(x, y, classifier, new)[, "b"]
}

test_that("the tree gives J48's probabilities on numbers and two-level factors", {
  # The answers of Weka 3.6.14, from j48_predictions() in tests/reference.
  frozen <- read.csv(test_path("fixtures", "j48.csv"))
  for (expected in split(frozen, frozen[1:3], drop = TRUE)) {
    data <- j48_problem(expected$data[1])
    tree <- clf_tree(expected$confidence[1], expected$min_leaf_size[1])
    ours <- with(data, probabilities_of(x[train, ], y[train], tree, x[-train, ]))
    of_class <- ours[cbind(seq_len(nrow(ours)), expected$class)]
    expect_lt(max(abs(of_class - expected$probability)), 6e-4)
    expect_equal(of_class, apply(ours, 1, max))
  }
})

test_that("a tree cuts at a training value, and a forest between two", {
  x <- data.frame(v = rep(c(1, 9), each = 20))
  y <- rep(c("a", "b"), each = 20)
  new <- data.frame(v = c(-5, 1, 1.1, 5, 5.1, 20))
  expect_equal(chance_of_b(x, y, new), c(0, 0, 1, 1, 1, 1))
  expect_equal(chance_of_b(x, y, new, "forest"), c(0, 0, 0, 0, 1, 1))
})

test_that("a forest cuts midway between a node's values, whatever lies between them elsewhere", {
  x <- data.frame(side = rep(0:1, c(60, 200)), v = c(rep(c(0, 10), 30), 1 + 1:200 / 200))
  y <- c(rep(c("a", "b"), 30), rep("c", 200))
  expect_equal(chance_of_b(x, y, data.frame(side = 0, v = c(4.9, 5.1)), clf_forest(mtry = 2)), 0:1)
})

test_that("a leaf has at least `min_leaf_size` rows", {
  x <- data.frame(v = rep(1:2, c(12, 5)))
  y <- c("a", "b")[x$v]
  expect_equal(chance_of_b(x, y, x[17, , drop = FALSE], clf_tree(min_leaf_size = 5)), c(b = 1))
  expect_equal(chance_of_b(x, y, x[17, , drop = FALSE], clf_tree(min_leaf_size = 6)), c(b = 5 / 17))
})

test_that("the penalty keeps a tree from splitting on a noise factor with many levels", {
  withr::local_seed(1)
  x <- data.frame(town = factor(sample(1000, 3000, replace = TRUE)))
  y <- sample(rep(c("a", "b"), 1500))
  expect_equal(chance_of_b(x, y, x), rep(0.5, 3000))
})

test_that("a tree takes row weights as copies of rows", {
  data <- mixed_data(120)
  rows <- withr::with_seed(1, sample(80, 160, replace = TRUE))
  study <- seeded_study(
    as_dataset(data$x, data$y), "all", "tree",
    resampling = split_custom(rows, 81:120)
  )
  expect_equal(
    unname(as.matrix(study_predictions(study)[c("prob_p", "prob_q", "prob_r")])),
    unname(probabilities_of(data$x[sort(rows), ], data$y[sort(rows)], "tree", data$x[81:120, ]))
  )
})

test_that("a tree sends gaps to the larger side, and a forest to where they gain most", {
  for (code in list(identity, factor, function(v) factor(v + 2 * seq_along(v) %% 2))) {
    x <- data.frame(v = code(rep(c(1, 2, NA), c(30, 60, 20))))
    new <- x[c(1, 31, 91), , drop = FALSE]
    classes <- function(is_b) rep(c("a", "b")[is_b + 1], c(30, 60, 20))
    for (is_b in list(c(0, 1, 0), c(0, 1, 1), c(0, 0, 1))) {
      expect_equal(chance_of_b(x, classes(is_b), new, "forest"), is_b)
    }
    expect_equal(chance_of_b(x, classes(c(0, 1, 0)), new), c(0, 60, 60) / 80)
    expect_equal(chance_of_b(x, classes(c(0, 0, 1)), new), rep(20 / 110, 3))
  }
})

test_that("a tree discounts a feature's gain by its share of gaps", {
  y <- rep(c("a", "b"), 50)
  is_b <- as.numeric(y == "b")
  # `rough` gains 1 - H(0.1) = 0.53 bits, and `exact` one bit times its share of known cells.
  x <- data.frame(rough = replace(is_b, 1:10, 1 - is_b[1:10]), exact = is_b)
  answer <- function(gaps) {
    x$exact[seq_len(gaps)] <- NA
    chance_of_b(x, y, data.frame(rough = 0, exact = 1), clf_tree(min_leaf_size = 26))
  }
  expect_gt(answer(40), 0.5)
  expect_lt(answer(48), 0.5)
})

for (name in c("tree", "forest")) {
  title <- function(text) paste0(name, ": ", text)

  test_that(title("gaps and levels never seen go to the larger side"), {
    for (sizes in list(c(90, 20), c(20, 90))) {
      y <- rep(c("a", "b"), sizes)
      expected <- rep(as.numeric(sizes[2] > sizes[1]), 2)
      numbers <- data.frame(v = rep(1:2, sizes))
      expect_equal(chance_of_b(numbers, y, data.frame(v = c(NA, NaN)), name), expected)
      for (v in list(y, paste0(y, 1:2))) {
        expect_equal(chance_of_b(data.frame(v), y, data.frame(v = c(NA, "new")), name), expected)
      }
    }
  })

  test_that(title("a factor of 200 levels is divided by its classes"), {
    is_b <- withr::with_seed(1, rbinom(200, 1, 0.4))
    new <- data.frame(v = factor(1:200))
    x <- new[rep(1:200, 30), , drop = FALSE]
    expect_equal(chance_of_b(x, rep(c("a", "b")[is_b + 1], 30), new, name), is_b)
  })

  test_that(title("cuts part rare, vast, tiny and neighbouring values"), {
    pairs <- list(
      c(0, -3), c(0, 3), c(1e308, 1.7e308), c(-1e308, 1e308), c(0, 5e-324), 1 + 1:2 / 2^52
    )
    for (pair in pairs) {
      x <- data.frame(v = rep(pair, c(600, 30)))
      expect_equal(chance_of_b(x, rep(c("a", "b"), c(600, 30)), data.frame(v = pair), name), 0:1)
    }
  })

  test_that(title("many rows get the answers that they get in small batches"), {
    training <- mixed_data(300)
    new <- mixed_data(5000, seed = 2)$x
    model <- withr::with_seed(1, fit_classifier(training$x, training$y, name, "all"))
    rows <- c(1, 2048, 2049, 5000)
    expect_identical(predict(model, new, "prob")[rows, ], predict(model, new[rows, ], "prob"))
  })
}

test_that("a forest's leaves give their class shares", {
  x <- data.frame(v = rep(1:2, each = 100))
  y <- rep(c("a", "b", "a", "b"), c(80, 20, 30, 70))
  expect_equal(chance_of_b(x, y, data.frame(v = 1:2), "forest"), c(0.2, 0.7), tolerance = 0.02)
  stumps <- clf_forest(min_node_size = 200)
  expect_equal(chance_of_b(x, y, data.frame(v = 1:2), stumps), c(0.45, 0.45), tolerance = 0.02)
})

test_that("the forest gives ranger's probabilities and classes, up to chance", {
  skip_if_not_installed("ranger")
  for (name in c("Sonar", "Vehicle", "HouseVotes84")) {
    data <- j48_problem(name)
    x <- data$x[data$train, ]
    y <- data$y[data$train]
    new <- data$x[-data$train, ]
    by_ranger <- function(...) {
      forest <- ranger::ranger(x = x, y = y, num.trees = 1000, seed = 1, num.threads = 2, ...)
      predict(forest, new, seed = 1, num.threads = 2)$predictions
    }
    ours <- probabilities_of(x, y, clf_forest(1000), new)
    theirs <- by_ranger(probability = TRUE, min.node.size = 1)[, colnames(ours)]
    # Two forests of 1,000 trees differ by up to 0.018 on average.
    expect_lt(mean(abs(ours - theirs)), 0.02)
    expect_gt(mean(colnames(ours)[max.col(ours, "first")] == by_ranger()), 0.95)
  }
})

test_that("the forest is the default, and its seed matters where the tree's does not", {
  expect_identical(fit_classifier(iris[1:4], iris$Species, method = "all")$classifier, clf_forest())
  answer <- function(name, seed) probabilities_of(iris[1:4], iris$Species, name, iris, seed)
  expect_identical(answer("tree", 1), answer("tree", 2))
  expect_false(identical(answer("forest", 1), answer("forest", 2)))
})

test_that("bad settings and a vast forest are refused", {
  expect_error(clf_tree(0), "`confidence`", class = "featsemble_error_argument")
  expect_error(clf_tree(0.6), "`confidence`", class = "featsemble_error_argument")
  expect_error(clf_tree(min_leaf_size = 0), "`min_leaf_size`", class = "featsemble_error_argument")
  expect_error(clf_forest(0), "`trees`", class = "featsemble_error_argument")
  expect_error(clf_forest(mtry = 0.5), "`mtry`", class = "featsemble_error_argument")
  expect_error(
    fit_classifier(cbind(v = 1:3000), rep(1:2, 1500), clf_forest(1e6), "all"), "8 GB",
    class = "featsemble_error"
  )
})
