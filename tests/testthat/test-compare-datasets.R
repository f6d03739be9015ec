frozen <- function(name) {
  answers <- utils::read.csv(testthat::test_path("fixtures", "pmcmrplus.csv"))
  answers$value[answers$test == name]
}

statistic_and_p <- function(test) unname(c(test$statistic, test$p.value))

test_that("Demsar's figures are reproduced", {
  auc <- as_results(demsar_auc(), higher_is_better = TRUE)
  expect_equal(compare_wilcoxon(auc, c("C4.5+m", "C4.5"))$rank_sums, c(`C4.5+m` = 93, C4.5 = 12))

  friedman <- compare_friedman(auc)
  expect_equal(round(unname(friedman$mean_ranks), 3), c(3.143, 2, 2.893, 1.964))
  expect_equal(round(friedman$statistic[[1]], 2), 9.28)
  expect_equal(round(friedman$iman_davenport$statistic[[1]], 2), 3.69)
  expect_match(friedman$method, "not corrected")
  expect_equal(round(compare_friedman(auc, correct_ties = TRUE)$statistic[[1]], 3), 10.228)

  expect_equal(round(compare_posthoc(auc)$critical_difference, 2), 1.25)
  expect_equal(round(compare_posthoc(auc, alpha = 0.1)$critical_difference, 2), 1.12)
  dunn <- compare_posthoc(auc, control = "C4.5")
  expect_equal(round(dunn$critical_difference, 3), 1.168)
  expect_equal(round(dunn$pairs$statistic, 3), c(2.342, 0.512, 2.415))
  expect_equal(dunn$pairs$significant, c(FALSE, FALSE, TRUE))
  holm <- compare_posthoc(auc, control = "C4.5", adjust = "holm")
  expect_equal(holm$pairs$significant, c(TRUE, FALSE, TRUE))
  expect_true(is.na(holm$critical_difference))

  nine <- higher(compare_posthoc, graded_results(15, 9), control = "m1")
  expect_equal(round(nine$critical_difference, 3), 2.734)
})

test_that("the tests agree with stats", {
  table <- graded_results(15, 4, digits = 8)
  ours <- function(...) statistic_and_p(higher(compare_friedman, ...))
  expect_equal(ours(table, "quade"), statistic_and_p(quade.test(table)))
  expect_equal(ours(table), statistic_and_p(friedman.test(table)))
  expect_equal(ours(table, "skillings_mack"), ours(table))
  tied <- round(100 * peer_table())
  expect_equal(ours(tied, correct_ties = TRUE), statistic_and_p(friedman.test(tied)))
  expect_equal(ours(peer_table(), "quade"), statistic_and_p(quade.test(tied)))

  differences <- table[, 1] - table[, 2]
  expect_equal(compare_wilcoxon(differences)$p.value, wilcox.test(differences)$p.value)
  expect_equal(
    compare_wilcoxon(differences, test = "sign")$p.value,
    binom.test(sum(differences > 0), 15)$p.value
  )
  many <- rep(c(-3, -2, 1, 2, 4), 50)
  expect_equal(compare_wilcoxon(many)$p.value, wilcox.test(many, correct = FALSE)$p.value)
})

test_that("the tests agree with PMCMRplus", {
  table <- as_results(peer_table(), higher_is_better = TRUE)
  adjusted <- function(...) compare_posthoc(table, ...)$pairs$p_adjusted
  expect_equal(adjusted(), frozen("nemenyi"))
  for (adjust in c("holm", "hochberg", "hommel")) {
    expect_equal(adjusted(adjust = adjust), frozen(adjust))
  }
  expect_equal(adjusted(control = "m1"), frozen("control_bonferroni"))
  expect_equal(adjusted(control = "m1", adjust = "holm"), frozen("control_holm"))
  expect_equal(
    statistic_and_p(compare_friedman(table, correct_ties = TRUE)$iman_davenport),
    frozen("iman_davenport")
  )
  expect_equal(
    statistic_and_p(higher(compare_friedman, peer_table(gaps = TRUE), "skillings_mack")),
    frozen("skillings_mack")
  )
})

test_that("aligned ranks follow the published formula", {
  table <- graded_results(9, 4, digits = 8)
  ranks <- matrix(rank(table - rowMeans(table)), 9)
  expected <- 3 * (sum(colSums(ranks)^2) - 4 * 81 / 4 * 37^2) /
    (36 * 37 * 73 / 6 - sum(rowSums(ranks)^2) / 4)
  expect_equal(higher(compare_friedman, table, "aligned")$statistic[[1]], expected)
})

test_that("the signed-rank test is exact with ties and zeros", {
  by_enumeration <- function(differences) {
    ranks <- rank(abs(differences)) * abs(sign(differences))
    signs <- as.matrix(expand.grid(rep(list(c(-1, 1)), length(differences))))
    mean(abs(signs %*% ranks) >= abs(sum(ranks * sign(differences))))
  }
  withr::local_seed(1)
  for (n in c(2, 3, 6, 7, 10, 11)) {
    differences <- sample(-3:4, n, replace = TRUE)
    expect_equal(compare_wilcoxon(differences)$p.value, by_enumeration(differences))
  }
  expect_equal(compare_wilcoxon(1:100)$p.value * 2^99, 1)
})

test_that("zeros follow one rule everywhere", {
  differences <- c(0, 0, 1, 2, 3, 4, 5)
  table <- cbind(a = 10 + differences, b = 10)
  expect_equal(unname(compare_wilcoxon(differences)$rank_sums), c(26.5, 1.5))
  expect_equal(unname(compare_wilcoxon(differences, test = "sign")$rank_sums), c(6, 1))
  p <- c(
    compare_wilcoxon(differences)$p.value,
    compare_wilcoxon(differences, test = "sign")$p.value,
    higher(compare_posthoc, table, "wilcoxon")$pairs$p_value,
    higher(compare_methods, table)$test$p.value
  )
  expect_equal(p, rep(2 / 32, 4))
})

test_that("results that are equal on paper tie", {
  table <- cbind(a = c(0.3, 0.1, 0.1 + 0.2), b = c(0.2, 0.2, 0.3))
  expect_equal(higher(compare_wilcoxon, table)$rank_sums, c(a = 3, b = 3))
  expect_equal(higher(compare_friedman, table)$mean_ranks, c(a = 1.5, b = 1.5))
})

test_that("full agreement and no difference at all give proper p-values", {
  friedman <- higher(compare_friedman, all_differ)
  expect_equal(friedman$statistic[[1]], 40)
  expect_equal(friedman$iman_davenport$statistic[[1]], Inf)
  expect_equal(friedman$iman_davenport$p.value * 6^19, 1)
  expect_equal(round(higher(compare_posthoc, all_differ)$critical_difference, 4), 0.7411)

  same <- matrix(0.5, 6, 3)
  for (test in c("friedman", "aligned", "quade", "skillings_mack")) {
    expect_equal(higher(compare_friedman, same, test)$p.value, 1)
  }
  expect_equal(higher(compare_posthoc, same, "wilcoxon")$pairs$p_adjusted, rep(1, 3))
})

test_that("a small table is judged by all its permutations", {
  table <- rbind(c(4, 2, 2, 3), c(5, 3, 4, 2), c(6, 2, 4, 4))
  ranks <- t(apply(table, 1, rank))
  orders <- as.matrix(expand.grid(rep(list(1:4), 4)))
  orders <- orders[apply(orders, 1, anyDuplicated) == 0, ]
  spread <- function(i, j) sum((ranks[1, ] + ranks[2, orders[i, ]] + ranks[3, orders[j, ]])^2)
  expected <- mean(outer(1:24, 1:24, Vectorize(spread)) >= sum(colSums(ranks)^2))
  expect_equal(higher(compare_friedman, table)$exact_p, expected)

  # Iman and Davenport's p-value is 0.049 here, and the true one 7 / 36.
  small <- higher(compare_methods, rbind(c(4, 3, 2), c(4, 3, 2), c(4, 2, 3)))
  expect_match(small$text[2], "^No difference.*exact p = 0.194")
})

test_that("Shaffer's, Finner's and Bergmann and Hommel's adjustments follow their definitions", {
  table <- as_results(peer_table(), higher_is_better = TRUE)
  adjusted <- function(adjust) compare_posthoc(table, adjust = adjust)$pairs$p_adjusted
  p <- compare_posthoc(table)$pairs$p_value
  expect_equal(
    adjusted("shaffer")[order(p)],
    pmin(1, cummax(sort(p) * c(10, 6, 6, 6, 6, 4, 4, 3, 2, 1)))
  )
  expect_equal(adjusted("finner")[order(p)], cummax(1 - (1 - sort(p))^(10 / 1:10)))

  pairs <- combn(5, 2)
  groups <- as.matrix(expand.grid(rep(list(1:5), 5)))
  equal <- unique(groups[, pairs[1, ]] == groups[, pairs[2, ]])
  bonferroni <- apply(equal, 1, function(set) sum(set) * min(p[set], 1))
  expect_equal(adjusted("bergmann_hommel"), pmin(1, unname(apply(equal * bonferroni, 2, max))))
})

test_that("the direction of the metric decides who is better", {
  accuracy <- higher(compare_posthoc, all_differ, "wilcoxon")
  error <- compare_posthoc(1 - all_differ, "wilcoxon", higher_is_better = FALSE)
  expect_equal(accuracy$mean_ranks, c(A = 1, B = 2, C = 3))
  expect_equal(accuracy$pairs$better, c("A", "A", "B"))
  expect_equal(error, accuracy)
  expect_match(compare_methods(all_differ[, 1:2], higher_is_better = FALSE)$text[2], "^B is sig")
  expect_error(compare_friedman(all_differ), "higher_is_better", class = "featsemble_error")
})

test_that("a test that does not suit the input says why", {
  refused <- function(call, why) expect_error(call, why, class = "featsemble_error")
  refused(higher(compare_friedman, all_differ[1, , drop = FALSE]), "compare_corrected_t")
  refused(higher(compare_wilcoxon, all_differ), "Name two of")
  refused(compare_wilcoxon(1:5, 2:6), "differences")
  refused(higher(compare_methods, all_differ[, 1, drop = FALSE]), "nothing to compare")
  refused(higher(compare_posthoc, all_differ, "bonferroni_dunn"), "needs a `control`")
  refused(higher(compare_posthoc, all_differ, "nemenyi", "A"), "for all pairs")
  refused(higher(compare_posthoc, all_differ, control = "D"), "`A`, `B`, `C`")
  refused(higher(compare_posthoc, all_differ, control = "A", adjust = "shaffer"), "all pairs")
  refused(higher(compare_posthoc, all_differ, alpha = 5), "alpha")
  refused(higher(compare_posthoc, graded_results(3, 11), adjust = "bergmann_hommel"), "at most 10")
  refused(higher(compare_methods, all_differ, alhpa = 0.1), "alhpa")
})

test_that("missing results are named, and there are ways on", {
  gappy <- peer_table(gaps = TRUE)
  expect_error(higher(compare_methods, gappy), "`m1` on `d3`", class = "featsemble_error_missing")
  expect_message(kept <- higher(compare_methods, gappy, drop_incomplete = TRUE), "`d3`")
  expect_equal(kept$pairs, higher(compare_methods, gappy[complete.cases(gappy), ])$pairs)
  expect_match(kept$text[1], "left out: `d3`")
  apart <- rbind(c(2, 3, NA, NA), c(NA, NA, 2, 3))
  expect_error(higher(compare_friedman, apart, "skillings_mack"), "share no data set")
})

test_that("comparisons print as sentences and become data frames", {
  auc <- as_results(demsar_auc(), higher_is_better = TRUE, metric = "auc")
  expect_snapshot({
    summary(compare_methods(auc, alpha = 0.1))
    compare_methods(auc, methods = c("C4.5", "C4.5+m"))
    compare_methods(auc, dataset = c("adult", "cmc", "iris"), posthoc = "wilcoxon")
    compare_posthoc(auc, control = "C4.5")
    compare_friedman(auc)
  })
  expect_equal(nrow(tidy(compare_methods(auc))), 6)
  expect_equal(tidy(compare_friedman(auc, "quade"))[c("df1", "df2")], data.frame(df1 = 3, df2 = 39))
})
