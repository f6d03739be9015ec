as_task <- function(data) mlr3::as_task_classif(data, target = "y", id = "data")
filtered <- function(filter, task, ...) {
  mlr3pipelines::po("filter", filter, ...)$train(list(task))[[1]]$feature_names
}

test_that("the filter ranks as select_features() does, whatever mlr3 does with ties", {
  skip_without("mlr3filters")
  mixed <- mixed_data()
  x <- cbind(mixed$x, one = 1, two = 2L, day = .POSIXct(1:60, "UTC"), name = paste0("n", 1:60))
  fit <- suppressMessages(select_features(x, mixed$y, "info_gain", 3))
  filter <- as_mlr3_filter("info_gain", keep = 3)
  expect_s3_class(filter, "Filter")
  for (seed in 1:3) {
    withr::with_seed(seed, suppressMessages(filter$calculate(as_task(cbind(x, y = mixed$y)))))
    expect_named(filter$scores, c(feature_ranking(fit)$feature, "name"))
  }
  expect_equal(unname(filter$scores), 3.5 - 1:12)
  expect_error(filter$calculate(mlr3::tsk("mtcars")), "not compatible")
  expect_error(as_mlr3_filter("anovva"), class = "featsemble_error_argument")
})

test_that("po('filter') takes a number of features, or the method's own selection", {
  skip_without("mlr3filters", "mlr3pipelines")
  mixed <- mixed_data()
  task <- as_task(cbind(mixed$x, y = mixed$y))
  chosen <- function(...) selected_features(select_features(mixed$x, mixed$y, ...))
  expect_setequal(filtered(as_mlr3_filter("cfs"), task, filter.cutoff = 0), chosen("cfs"))
  expect_setequal(filtered(as_mlr3_filter("anova", 2), task, filter.cutoff = 0), chosen("anova", 2))
  expect_setequal(
    filtered(as_mlr3_filter("anova", always = "noise"), task, filter.frac = 3 / 8),
    chosen("anova", 2, always = "noise")
  )
  nothing <- as_mlr3_filter(sel_none())
  expect_length(filtered(nothing, task, filter.cutoff = 0), 0)

  data <- noise_frame(p = 30)
  expect_setequal(
    filtered(as_mlr3_filter(sel_mrmr(depth = 2)), as_task(data), filter.nfeat = 15),
    selected_features(select_features(y ~ ., data, sel_mrmr(depth = 15), 15))
  )
})

test_that("a task's groups reach the selector, for the rows in use", {
  skip_without("mlr3filters")
  task <- as_task(cbind(noise_frame(p = 3), ward = rep(1:10, each = 4)))
  task$set_col_roles("ward", "group")$filter(1:24)
  filter <- as_mlr3_filter(sel_needing_groups(6), keep = 1)
  expect_named(filter$calculate(task)$scores, c("X3", "X2", "X1"))
})

test_that("different methods hash differently, and equal ones alike", {
  skip_without("mlr3filters", "mlr3pipelines")
  by_power <- function(power) sel_custom(function(x, y) colMeans(x^power))
  methods <- list(
    ensemble(c("anova", "relieff")), ensemble(c("anova", "mrmr")),
    ensemble(c("anova", "mrmr"), combine = agg_mean()), by_power(1), by_power(2)
  )
  filters <- lapply(methods, as_mlr3_filter)
  steps <- lapply(filters, function(filter) mlr3pipelines::po("filter", filter))
  for (objects in list(filters, steps)) {
    for (hash in c("hash", "phash")) expect_length(unique(lapply(objects, `[[`, hash)), 5)
  }
  expect_identical(as_mlr3_filter(methods[[1]])$hash, filters[[1]]$clone(deep = TRUE)$hash)
  first <- function(x, y) for (name in names(x)) return(name)
  environment(first) <- baseenv()
  looping <- as_mlr3_filter(sel_custom(first))
  before <- looping$hash
  for (i in 1:3) looping$calculate(mlr3::tsk("iris"))
  expect_identical(looping$hash, before)
  expect_false(as_mlr3_filter("anova", 1)$hash == as_mlr3_filter("anova", 2)$hash)
  expect_identical(mlr3::set_threads(filters[[1]], 2)$param_set$values$threads, 2L)
})

test_that("resampling and tuning select on training rows alone, here or on workers", {
  skip_without("mlr3filters", "mlr3pipelines", "mlr3tuning", "rpart")
  withr::local_seed(1)
  withr::local_output_sink(withr::local_tempfile()) # for mlr3's log
  data <- noise_frame(p = 30)
  task <- as_task(data)
  folds <- mlr3::rsmp("cv", folds = 2)$instantiate(task)
  learner <- mlr3::as_learner(mlr3pipelines::concat_graphs(
    mlr3pipelines::po("filter", as_mlr3_filter("anova"), filter.nfeat = 3),
    mlr3::lrn("classif.rpart", minsplit = 5)
  ))
  result <- mlr3::resample(task, learner, folds, store_models = TRUE)
  for (i in 1:2) {
    kept <- result$learners[[i]]$model$featsemble$features
    expect_setequal(kept, best_by_f(data[folds$train_set(i), ], 3))
  }

  space <- paradox::ps(
    featsemble.filter.nfeat = paradox::p_int(1, 3),
    featsemble.method = paradox::p_fct(c("anova", "forest"))
  )
  run <- function() {
    tuned <- withr::with_seed(1, mlr3tuning::tune(
      mlr3tuning::tnr("grid_search", resolution = 2, batch_size = 4), task, learner, folds,
      mlr3::msr("classif.ce"),
      search_space = space
    ))
    as.data.frame(tuned$archive$data)[c(space$ids(), "classif.ce")]
  }
  errors <- run()
  same <- errors$featsemble.filter.nfeat == 3 & errors$featsemble.method == "anova"
  expect_equal(errors$classif.ce[same], unname(result$aggregate()))
  local_future_workers()
  expect_identical(run(), errors)
})

test_that("the copies in mlr3's bootstrap sample hide no identifier", {
  skip_without("mlr3filters", "mlr3pipelines", "rpart")
  withr::local_seed(1)
  data <- cbind(noise_frame(p = 5), id = factor(1:40))
  step <- mlr3pipelines::po("filter", as_mlr3_filter("info_gain"), filter.nfeat = 1)
  learner <- mlr3::as_learner(mlr3pipelines::concat_graphs(step, mlr3::lrn("classif.rpart")))
  bootstrap <- mlr3::rsmp("bootstrap", repeats = 2)
  utils::capture.output(suppressMessages(
    result <- mlr3::resample(as_task(data), learner, bootstrap, store_models = TRUE)
  ))
  for (trained in result$learners) {
    expect_identical(names(which.min(trained$model[[step$id]]$scores)), "id")
  }
})
