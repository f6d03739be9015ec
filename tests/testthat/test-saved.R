# fixtures/saved-<version>.rds holds what a release saved, and what that release said of it. The
# files are never made again: a later format must open them.

for (file in list.files(test_path("fixtures"), "^saved-", full.names = TRUE)) {
  saved <- readRDS(file)

  test_that(paste("fits, cut points and models open whole:", basename(file)), {
    expect_equal(feature_ranking(saved$fit), saved$ranking)
    expect_identical(predict(saved$cuts, saved$new), saved$binned)
    for (name in names(saved$models)) {
      expect_equal(predict(saved$models[[name]], saved$new, type = "prob"), saved$prob[[name]])
    }
  })

  test_that(paste("a study opens whole:", basename(file)), {
    expect_equal(summary(saved$study), saved$summary)
    expect_equal(study_predictions(saved$study), saved$predictions)
  })
}
