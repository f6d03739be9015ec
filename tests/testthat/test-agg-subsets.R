x <- as.data.frame(matrix(1:48, 8, dimnames = list(NULL, letters[1:6])))
members <- list(
  fixed_scores("a", "b", "c"), fixed_scores("b", "a"), fixed_scores("e", "b", "c"),
  fixed_scores(0, 6, 5, 4, 3, 2)
)
combine_members <- function(combine, member_keep = 3, selectors = members) {
  select_features(x, y8, ensemble(selectors, combine = combine, member_keep = member_keep))
}

test_that("subsets and cut rankings are combined by their votes", {
  expect_identical(selected_features(combine_members("union")), c("b", "c", "a", "d", "e"))
  expect_identical(selected_features(combine_members("intersection")), "b")
  expect_identical(selected_features(combine_members("vote")), c("b", "c"))
  expect_identical(selected_features(combine_members(agg_vote(2))), c("b", "c", "a"))
  expect_identical(selected_features(combine_members(agg_vote(0.5)), keep = 1), c("b", "c", "a"))
  ranking <- feature_ranking(combine_members("union"))
  expect_equal(ranking$score, c(4, 3, 2, 1, 1, 0))
  expect_equal(ranking$frequency, ranking$score / 4)
})

test_that("rankers are cut at log2 unless told otherwise", {
  ranker <- members[4]
  expect_identical(selected_features(combine_members("union", NULL, ranker)), c("b", "c", "d"))
  expect_identical(selected_features(combine_members("union", keep_above(4), ranker)), c("b", "c"))
})

test_that("to a combiner of ranks, features outside a subset share the last ranks", {
  fit <- combine_members("mean", 2, members[c(3, 4)])
  expect_equal(
    unname(scores_in(fit, names(x))),
    (c(5, 2, 3, 5, 1, 5) + c(4.5, 1, 2, 4.5, 4.5, 4.5)) / 2
  )
})

test_that("`member_keep` sets how deep a greedy member searches", {
  data <- sparse_data()
  union <- ensemble(sel_mrmr(depth = 1), combine = "union", member_keep = 9)
  expect_setequal(
    selected_features(select_features(data$x, data$y, union)),
    selected_features(select_features(data$x, data$y, "mrmr", keep = 9))
  )
})

test_that("an empty result says why", {
  fit <- combine_members("intersection", selectors = c(members, list(fixed_scores(character()))))
  expect_identical(selected_features(fit), character())
  expect_match(fit$note, "needs 5 of the 5 members, and none has more than 4; 1 chose nothing")
  expect_equal(dim(predict(fit, x)), c(8, 0))
  expect_s3_class(ggplot2::ggplot_build(plot(fit)), "ggplot_built")
})

test_that("impossible cuts and votes are refused", {
  class <- "featsemble_error_argument"
  expect_error(combine_members("union", 7), "`member_keep` is 7.*6", class = class)
  expect_error(combine_members(agg_vote(5)), "5.*4 members", class = class)
  expect_error(agg_vote(1.5), "`votes`", class = class)
})

test_that("available_methods() lists every constructor, with its kind", {
  methods <- available_methods()
  exported <- grep("^(sel|agg|keep|clf)_", getNamespaceExports("featsemble"), value = TRUE)
  expect_setequal(methods$constructor, exported)
  for (name in cpp_registry()$name) {
    fit <- seeded_fit(Species ~ ., iris, name)
    kind <- methods$kind[methods$constructor == paste0("sel_", name)]
    expect_identical(kind, if (fit$is_subset) "subset" else "ranker")
  }
})
