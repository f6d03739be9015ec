# Long calls of every kind, for interrupts.R. A family is a function that makes its input, and
# returns a named list of calls, each a function of nothing.

#' @param rows,columns,classes Whole numbers.
#' @param levels A whole number for factors of that many levels, or `NULL` for numbers.
#' @return A list of `x` and `y`. Every fifth column has a weak effect.
long_table <- function(rows, columns, classes = 2, levels = NULL) {
  y <- sample(rep_len(seq_len(classes), rows))
  x <- matrix(stats::runif(rows * columns), rows)
  weak <- seq(1, columns, 5)
  x[, weak] <- (x[, weak] + y / classes / 2) / 1.5
  colnames(x) <- paste0("f", seq_len(columns))
  if (!is.null(levels)) {
    x <- list2DF(lapply(as.data.frame(x), function(v) factor(as.integer(v * levels))))
  }
  list(x = x, y = factor(y))
}

#' @param names A character vector.
#' @param call A function of one of them.
calls_for <- function(names, call) {
  lapply(stats::setNames(nm = names), function(name) function() call(name))
}

#' @param family A string: a family of `available_methods()`.
method_names <- function(family) {
  methods <- available_methods()
  setdiff(methods$name[methods$family == family], c("custom", "vote"[family == "classifier"]))
}

guided_combiners <- c("accuracy", "complexity", "distributed")

#' @param ... Passed to `long_table()`.
table_calls <- function(...) {
  data <- long_table(...)
  select <- function(...) select_features(data$x, data$y, ...)
  classify <- function(...) predict(fit_classifier(data$x, data$y, ...), data$x)
  parts <- function(combine) ensemble("anova", split_rows(4, 2), combine)
  c(
    sel = calls_for(method_names("selector"), select),
    clf = calls_for(method_names("classifier"), function(name) classify(name, "all")),
    agg = calls_for(guided_combiners, function(name) select(parts(name))),
    keep = calls_for(c("complexity", "auto", "cv"), function(name) select("anova", name)),
    split = calls_for(c("bootstrap", "cv", "features", "undersample"), function(name) {
      select(ensemble("anova", name))
    }),
    discretize = calls_for(c("mdl", "frequency"), function(name) {
      predict(discretize_features(data$x, data$y, name), data$x)
    }),
    default = function() select(),
    clf.rbf = function() classify(clf_svm("rbf"), "all"),
    clf.vote = function() classify("naive_bayes", parts("mean"), vote = "median"),
    complexity = function() data_complexity(data$x, data$y),
    study = function() {
      evaluate_methods(as_dataset(data$x, data$y), "anova", "naive_bayes", 5, metrics = "auc")
    }
  )
}

#' @param members,features Whole numbers.
ranking_calls <- function(members, features) {
  scores <- matrix(stats::runif(members * features) + seq_len(features) / features, features)
  rownames(scores) <- paste0("f", seq_len(features))
  lists <- lapply(seq_len(members), function(member) scores[, member])
  subsets <- lapply(lists, function(list) names(list)[rank(list) <= features / 10])
  data <- long_table(200, features)$x
  c(
    agg = calls_for(setdiff(method_names("combiner"), guided_combiners), function(name) {
      aggregate_rankings(scores, name, higher_is_better = TRUE)
    }),
    stability = calls_for(c("spearman", "kendall", "canberra", "pearson"), function(name) {
      selection_stability(lists, name)
    }),
    stability = calls_for(c("nogueira", "jaccard", "dice", "kuncheva", "somol"), function(name) {
      selection_stability(subsets, name, features)
    }),
    stability.zucknick = function() selection_stability(subsets, "zucknick", data = data),
    compare_stability = function() compare_stability(subsets, rev(subsets), features)
  )
}

#' @param rows,classes Whole numbers.
prediction_calls <- function(rows, classes) {
  labels <- function() factor(sample(rep_len(seq_len(classes), rows)))
  truth <- labels()
  prob <- matrix(stats::runif(rows * classes), rows, dimnames = list(NULL, levels(truth)))
  prob <- prob / rowSums(prob)
  votes <- list2DF(stats::setNames(replicate(10, labels(), FALSE), letters[1:10]))
  c(
    metrics = function() classification_metrics(truth, prob = prob),
    confusion = function() confusion_matrix(truth, votes$a),
    diversity = function() ensemble_diversity(votes, truth),
    mcnemar = function() compare_mcnemar(votes[1:2], truth = truth),
    auc = if (classes == 2) function() compare_auc(as.data.frame(prob), NULL, truth, "1")
  )
}

comparison_calls <- function() {
  results <- function(datasets, methods) {
    table <- matrix(stats::runif(datasets * methods), datasets)
    colnames(table) <- paste0("m", seq_len(methods))
    as_results(table, higher_is_better = TRUE)
  }
  large <- results(1000, 100)
  two <- results(5000, 2)
  c(
    friedman = calls_for(c("friedman", "aligned", "quade", "skillings_mack"), function(name) {
      compare_friedman(large, name)
    }),
    posthoc = calls_for(c("hommel", "shaffer"), function(name) {
      compare_posthoc(large, adjust = name)
    }),
    posthoc.wilcoxon = function() compare_posthoc(large, "wilcoxon"),
    posthoc.bergmann = function() compare_posthoc(results(30, 9), adjust = "bergmann_hommel"),
    friedman.exact = function() compare_friedman(results(8, 5)),
    methods = function() compare_methods(large),
    wilcoxon = function() compare_wilcoxon(two),
    bayes = function() compare_bayes(two)
  )
}

#' @param rows,columns Whole numbers.
reader_calls <- function(rows, columns) {
  # Writing makes millions of strings, which would slow every later garbage collection here.
  paths <- parallel::mccollect(parallel::mcparallel(write_files(rows, columns)))[[1]]
  calls_for(names(paths), function(name) read_dataset(paths[[name]]))
}

#' @inheritParams reader_calls
#' @return A named list of paths.
write_files <- function(rows, columns) {
  cells <- matrix(round(stats::runif(100 * columns), 4), 100)
  names <- paste0("f", seq_len(columns))
  joined <- function(cells, sep) apply(cells, 1, paste, collapse = sep)
  dense <- paste0(joined(cells, ","), c(",a", ",b"))
  numbered <- function(sep, first) matrix(paste0(col(cells) - 1L + first, sep, cells), 100)
  header <- paste(c(names, "class"), collapse = ",")
  declared <- c("@relation r", paste("@attribute", c(paste(names, "real"), "class {a,b}")), "@data")
  written <- function(ending, head, body, open = file) {
    path <- tempfile(fileext = ending)
    connection <- open(path, "w")
    on.exit(close(connection))
    writeLines(c(head, rep_len(body, rows)), connection)
    path
  }
  list(
    csv = written(".csv", header, dense),
    text = written(".csv", header, gsub("0.", "x", dense, fixed = TRUE)),
    gzip = written(".csv.gz", header, dense, function(...) gzfile(..., compression = 1)),
    arff = written(".arff", declared, dense),
    sparse_arff = written(".arff", declared, paste0("{", joined(numbered(" ", 0L), ","), "}")),
    libsvm = written(".libsvm", NULL, paste(1:2, joined(numbered(":", 1L), " ")))
  )
}

families <- list(
  tall = function() table_calls(1e6, 10),
  wide = function() table_calls(100, 2e5),
  classes = function() table_calls(1e4, 200, classes = 500),
  levels = function() table_calls(1e5, 30, classes = 5, levels = 5000),
  long_rankings = function() ranking_calls(20, 2e5),
  many_rankings = function() ranking_calls(2000, 2000),
  many_predictions = function() prediction_calls(3e6, 2),
  many_classes = function() prediction_calls(2e4, 500),
  comparisons = comparison_calls,
  tall_files = function() reader_calls(1e6, 20),
  wide_files = function() reader_calls(100, 2e5)
)
