scores <- read_reference("weka_scores.tsv")
subsets <- read_reference("weka_subsets.tsv")

# Does any row have a tie at its tenth neighbour in a class? Weka breaks those by row order.
has_tied_neighbours <- function(x, y) {
  distances <- Reduce(function(sum, v) sum + oracle_differences(list(v))[[1]], x, 0)
  diag(distances) <- Inf
  any(vapply(split(seq_along(y), y), function(rows) {
    length(rows) > 10 && any(apply(distances[rows, ], 2, function(to_row) {
      diff(sort(to_row, partial = 10:11)[10:11]) < 1e-9
    }))
  }, NA))
}

for (expected in split(scores, scores$file)) {
  data <- read_arff_file(expected$file[1])
  scores_by <- function(method) {
    ranking <- feature_ranking(select_features(data, method, identifiers = "keep"))
    ranking$score[match(expected$feature, ranking$feature)]
  }

  test_that(paste("entropy and chi-squared scores equal Weka's:", expected$file[1]), {
    for (method in c("info_gain", "gain_ratio", "sym_uncertainty", "chi_squared")) {
      expect_lt(max(abs(scores_by(method) - expected[[method]])), 1e-6)
    }
  })

  test_that(paste("ReliefF equals Weka's, or where distances tie its oracle:", expected$file[1]), {
    if (max(abs(scores_by("relieff") - expected$relieff)) < 1e-6) {
      return(succeed())
    }
    # The oracle takes memory for rows x rows x features.
    rows <- round(seq(1, length(data$y), length.out = min(length(data$y), 700)))
    x <- Filter(function(v) !all(is.na(v)), data$x[rows, ])
    y <- droplevels(data$y[rows])
    expect_true(has_tied_neighbours(x, y))
    ranking <- feature_ranking(select_features(x, y, "relieff", identifiers = "keep"))
    expect_equal(ranking$score[match(names(x), ranking$feature)], unname(oracle_relieff(x, y)))
  })
}

for (i in seq_len(nrow(subsets))) {
  expected <- subsets[i, ]

  test_that(paste(expected$method, "has Weka's merit or better:", expected$file), {
    data <- read_arff_file(expected$file)
    bins <- lapply(predict(discretize_features(data), data$x), factor)
    merit <- function(features) {
      if (expected$method == "cfs") {
        oracle_cfs_merit(bins[features], data$y)
      } else {
        1 - oracle_inconsistency(bins[features], data$y)
      }
    }
    expect_equal(
      merit(strsplit(expected$features, "|", fixed = TRUE)[[1]]),
      expected$merit,
      tolerance = 1e-6
    )
    chosen <- selected_features(select_features(data, expected$method, identifiers = "keep"))
    expect_gt(merit(chosen), expected$merit - 1e-7)
  })
}
