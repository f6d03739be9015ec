test_that("the tree predicts as J48 where their rules are the same, and as well elsewhere", {
  skip_if_not(file.exists(weka_jar()))
  differences <- numeric()
  for (file in unique(read_reference("weka_scores.tsv")$file)) {
    data <- read_arff_file(file)
    x <- data$x[!names(data$x) %in% c("Instance_name", "animal")]
    y <- droplevels(data$y)
    train <- which(seq_along(y) %% 3 != 0)
    theirs <- j48_predictions(x, y, train)$class
    model <- fit_classifier(x[train, ], y[train], "tree", "all")
    ours <- as.integer(suppressMessages(predict(model, x[-train, ])))
    # J48 takes values within 1e-5 as equal, and gives a tied leaf to the first class.
    if (!anyNA(x) && all(vapply(x, nlevels, 0L) <= 2)) {
      expect_gt(mean(ours == theirs), 0.98, label = file)
    }
    truth <- as.integer(y[-train])
    differences[file] <- mean(ours == truth) - mean(theirs == truth)
  }
  expect_gt(mean(differences), -0.01)
})
