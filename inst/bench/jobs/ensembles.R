# The parts of an ensemble, each with a quick selector. aggregation.R and stability.R give finer
# figures for those that have peers.
local({
  inputs <- c("iris", "tall", "wide", "classes", "levels", "missing")

  # `make_method` and `make_keep` are functions of the data.
  selecting <- function(make_method, make_keep = function(data) 2) {
    list(make_method, make_keep)
    list(inputs = inputs, ours = function(data) {
      method <- make_method(data)
      keep <- make_keep(data)
      function() featsemble::select_features(data$x, data$y, method, keep)
    })
  }
  jobs_for <- function(prefix, names, job) {
    stats::setNames(lapply(names, job), paste0(prefix, names))
  }
  spec <- function(prefix, name, ...) getExportedValue("featsemble", paste0(prefix, name))(...)

  split_job <- function(name) {
    force(name)
    selecting(function(data) {
      settings <- if (name %in% c("rows", "features")) list(4)
      featsemble::ensemble("anova", do.call(spec, c(list("split_", name), settings)))
    })
  }
  combiner_job <- function(name) {
    force(name)
    selecting(function(data) {
      featsemble::ensemble("anova", featsemble::split_rows(5, 4), spec("agg_", name))
    })
  }
  keep_job <- function(name) {
    force(name)
    selecting(function(data) "anova", function(data) {
      if (name == "above") featsemble::keep_above(1) else spec("keep_", name)
    })
  }

  on_fit <- function(verb) {
    force(verb)
    list(inputs = c("iris", "wide", "missing"), ours = function(data) {
      method <- featsemble::ensemble(c("anova", "info_gain"), featsemble::split_bootstrap(20))
      fit <- featsemble::select_features(data$x, data$y, method)
      function() verb(fit)
    })
  }

  c(
    jobs_for("split_", job = split_job, c(
      "cv", "holdout", "subsample", "5x2", "rows", "features", "undersample"
    )),
    list(split_loo = replace(split_job("loo"), "inputs", list(c("iris", "wide", "missing")))),
    jobs_for("agg_", job = combiner_job, c(
      "min", "median", "mean", "geometric", "reciprocal", "stuart", "rra", "svm_rank", "kemeny",
      "score", "union", "intersection", "vote", "approval", "accuracy", "complexity", "distributed"
    )),
    jobs_for("keep_", c("above", "complexity", "cv", "auto"), keep_job),
    list(
      sel_custom = selecting(function(data) {
        featsemble::sel_custom(function(x, y) seq_len(ncol(x)))
      }),
      clf_custom = list(inputs = inputs, ours = function(data) {
        first <- featsemble::clf_custom(function(x, y) y[1], function(model, x) rep(model, nrow(x)))
        function() stats::predict(featsemble::fit_classifier(data$x, data$y, first, "all"), data$x)
      }),
      selection_stability = on_fit(function(fit) featsemble::selection_stability(fit)),
      ensemble_diversity = on_fit(function(fit) featsemble::ensemble_diversity(fit)),
      aggregate_rankings = on_fit(function(fit) featsemble::aggregate_rankings(rep(list(fit), 20))),
      success_index = list(inputs = "iris", ours = function(data) {
        dataset <- featsemble::simulate_dataset("madelon")
        function() featsemble::success_index(colnames(dataset$x)[1:20], dataset)
      }),
      simulate_dataset = list(inputs = "iris", ours = function(data) {
        function() featsemble::simulate_dataset("madelon")
      })
    )
  )
})
