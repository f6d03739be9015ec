# Prints each selector's index of success on the synthetic sets, as a Markdown table.
#
#   Rscript inst/bench/success.R [SEEDS]
#
# Rankers keep as many features as are relevant. Each cell is the mean over SEEDS data sets.

library(featsemble)
seeds <- seq_len(as.integer(c(commandArgs(trailingOnly = TRUE), 10)[1]))
sets <- list(
  CorrAL = list("corral"), `CorrAL-100` = list("corral100"), `XOR-100` = list("xor100"),
  Parity = list("parity3+3"), `LED-100` = list("led100"), Monk3 = list("monk3"), SD2 = list("sd2"),
  Madelon = list("madelon", n = 600, p = 100)
)
listed <- available_methods()
names <- setdiff(listed$name[listed$family == "selector"], c("all", "none", "custom"))
methods <- c(as.list(stats::setNames(nm = names)), list(`ensemble()` = ensemble()))

success <- vapply(sets, function(set) {
  by_seed <- vapply(seeds, function(seed) {
    set.seed(seed)
    data <- do.call(simulate_dataset, set)
    vapply(methods, function(method) {
      success_index(select_features(data, method, keep = length(data$relevant)), data)$success
    }, 0)
  }, numeric(length(methods)))
  rowMeans(by_seed)
}, numeric(length(methods)))
print(knitr::kable(round(success)))
