# Calls every binding with a garbage collection at each allocation, which frees whatever it has left
# unprotected. Fails if that changes an answer, or if some binding is never called.
library(featsemble)

namespace <- asNamespace("featsemble")
bindings <- ls(namespace, pattern = "^cpp_")
called <- new.env()

#' @param code Any code.
#' @param on A logical flag.
with_torture <- function(code, on) {
  before <- gctorture(on)
  on.exit(gctorture(before))
  code
}

#' Make the R functions among a binding's arguments collect once, since torture would take hours
#'
#' @param value An argument.
spare_callbacks <- function(value) {
  if (is.function(value)) {
    function(...) {
      with_torture(on = FALSE, {
        gc()
        value(...)
      })
    }
  } else if (is.list(value) && !is.object(value)) {
    value[] <- lapply(value, spare_callbacks)
    value
  } else {
    value
  }
}

#' @param value What a binding returned.
without_times <- function(value) {
  if (!is.list(value)) {
    return(value)
  }
  value$seconds <- NULL
  lapply(value, without_times)
}

#' @param name A string: a binding.
torture_binding <- function(name) {
  binding <- compiler::cmpfun(namespace[[name]])
  utils::assignInNamespace(name, ns = namespace, function(...) {
    arguments <- list(...)
    expected <- do.call(binding, arguments)
    # Checks of arguments call some bindings again and again.
    key <- rlang::hash(list(name, expected))
    if (is.null(called[[key]])) {
      called[[key]] <- name
      arguments <- spare_callbacks(arguments)
      found <- with_torture(do.call(binding, arguments), on = TRUE)
      if (!identical(without_times(found), without_times(expected))) {
        stop("Garbage collection changes what ", name, " returns.")
      }
    }
    expected
  })
}

#' @param ending A string.
#' @param ... Strings: the lines of a file.
read_lines_as <- function(ending, ...) {
  path <- tempfile(fileext = ending)
  writeLines(c(...), path)
  read_dataset(path)
}

invisible(compiler::enableJIT(0))
for (name in bindings) torture_binding(name)
set.seed(1)
x <- data.frame(iris[c(1:6, 51:56), 1:2], f = c("u", "v", NA), flag = c(TRUE, FALSE), n = 1:12)
y <- gl(2, 6)
members <- ensemble(list("anova", sel_custom(function(x, y) seq_along(x))))
custom <- clf_custom(function(x, y) y[1], function(model, x) rep(model, nrow(x)))

namespace$cpp_limit_vector_bytes(64)
available_methods()
fit <- select_features(x, y, members, keep = 2)
selected_features(fit, keep_log2())
cuts <- discretize_features(x, y)
predict(cuts, x)
utils::capture.output(cuts)
namespace$drop_copies(cbind(x, y), y, "labels")
data_complexity(x, y)
aggregate_rankings(list(c("a", "b"), c("b", "c")))
aggregate_rankings(list(feature_ranking(fit)))
model <- fit_classifier(x, y, "tree", members, keep = 1, vote = "sum")
predict(model, x)
ensemble_diversity(data.frame(a = y, b = y[12:1]), y, "q")

sets <- list(c("f", "n"), c("f", "flag"))
similarity <- matrix(diag(5), 5, dimnames = list(names(x), names(x)))
selection_stability(sets, c("nogueira", "somol", "jaccard", "kendall", "zucknick"), 5, data = x)
selection_stability(list(1:2, 2:3), "dice")
selection_stability(sets, "zucknick", similarity = similarity)
selection_stability(fit, "spearman")
selection_stability(list(c(a = 1, b = 2, c = 4), c(a = 2, b = 1, c = 3)), "pearson")

read_lines_as(".csv", "a,b,class", "1, u ,p", "2,v,q")
header <- c("@relation r", "@attribute a real", "@attribute class {p,q}", "@data")
read_lines_as(".arff", header, "1,p", "?,q")

evaluate_methods(as_dataset(x, y), "anova", list("knn", custom), 1, split_cv(2))
namespace$cpp_fingerprint(x)
namespace$merge_copies(namespace$as_features(x)[c(1:12, 1:6), ], y[c(1:12, 1:6)], NULL)

# What a worker would do with an ensemble's members, done here.
problem <- namespace$prepare_problem(x, y)
run <- namespace$start_run(problem, 1, report = function(done) NULL)
run$send_members <- function(task, positions, functions) {
  data <- list(problem = problem, functions = functions, seed = 1)
  namespace$run_sent_members(positions, data, task, 1)
}
namespace$cpp_select(problem, ensemble("anova"), keep_top(1), 1, list(), run)

# These load Matrix, whose many objects slow every collection after them.
read_lines_as(".libsvm", "1 qid:1 1:2 3:1", "2 qid:2 2:1")
read_lines_as(".arff", header, "{0 2,1 q}", "{}")
select_features(Matrix::Matrix(as.matrix(x[c(1, 5)]), sparse = TRUE), y, "anova")

missed <- setdiff(bindings, unlist(as.list(called)))
if (length(missed) > 0) stop("Never called: ", toString(missed))
writeLines(sprintf("%d calls of %d bindings", length(called), length(bindings)))
