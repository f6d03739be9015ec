selecting <- function(data, ..., method = "anova") {
  recipe <- recipes::recipe(y ~ ., data)
  step_select_features(recipe, recipes::all_predictors(), ..., method = method, id = "top")
}
kept_by <- function(prepared) setdiff(names(recipes::bake(prepared, NULL)), "y")

test_that("loading featsemble loads no framework", {
  skip_without("callr")
  loaded <- callr::r(function() {
    library(featsemble)
    loadedNamespaces()
  })
  expect_true("featsemble" %in% loaded)
  expect_false(any(grepl("^(recipes|tune|dials|mlr3|paradox|caret|Biobase|Summarized)", loaded)))
})

test_that("the step keeps what select_features() does, and leaves the other columns as they were", {
  skip_without("recipes")
  mixed <- mixed_data()
  data <- tibble::tibble(row = 60:1, mixed$x, y = mixed$y)
  recipe <- recipes::update_role(recipes::recipe(y ~ ., data), "row", new_role = "id")
  step <- step_select_features(recipe, recipes::has_type("numeric"), "colour", "flag", "y",
    method = "relieff", keep = 2, always = "noise"
  )
  prepared <- recipes::prep(step)
  fit <- select_features(mixed$x, mixed$y, "relieff", 2, always = "noise")
  kept <- intersect(names(data), c("row", selected_features(fit), "y"))
  expect_identical(recipes::bake(prepared, data[1:5, ]), data[1:5, kept])
  expect_equal(as.list(tidy(prepared, 1)[1:4]), as.list(feature_ranking(fit)), ignore_attr = TRUE)

  some <- step_select_features(recipe, "strong", "noise", method = "anova", keep = 1)
  expect_named(recipes::bake(recipes::prep(some), data), setdiff(names(data), "noise"))
  expect_error(recipes::prep(step_select_features(recipe, "row")), "no predictor")
})

test_that("the outcome is the recipe's, or is picked in any of the usual ways", {
  skip_without("recipes")
  recipe <- recipes::recipe(am + vs ~ wt + qsec, mtcars)
  best <- function(...) {
    step <- step_select_features(recipe, "wt", "qsec", ..., method = "anova", keep = 1)
    tidy(recipes::prep(step), 1)$terms[1]
  }
  vars <- rlang::quos
  expect_identical(
    c(best(outcome = "am"), best(outcome = vs), best(outcome = vars(am))), c("wt", "qsec", "wt")
  )
  expect_error(best(), "one column of classes, but there are 2")
  expect_error(best(outcome = "wt"), "`wt` looks continuous")
})

test_that("the step prints, tidies and skips as recipes' own do", {
  skip_without("recipes")
  data <- data.frame(name = paste0("n", 1:150), iris[2:3], y = iris$Species)
  printed <- function(recipe) unlist(evaluate_promise(print(recipe))[c("output", "messages")])
  step <- selecting(data, keep = 1, skip = TRUE)
  expect_match(printed(step), "Feature selection on.*all_predictors", all = FALSE)
  expect_identical(tidy(step, 1), tibble::tibble(
    terms = "recipes::all_predictors()", rank = NA_integer_, score = NA_real_, selected = NA,
    id = "top"
  ))
  expect_true("featsemble" %in% generics::required_pkgs(step))

  expect_message(prepared <- recipes::prep(step), class = "featsemble_message_identifiers")
  expect_match(printed(prepared), "Feature selection removed.*name.*Sepal.Width", all = FALSE)
  expect_identical(tidy(prepared, 1)$selected, c(TRUE, FALSE, FALSE))
  expect_identical(kept_by(prepared), "Petal.Length")
  expect_named(recipes::bake(prepared, data), names(data))

  empty <- recipes::prep(step_select_features(recipes::recipe(y ~ ., data)))
  expect_named(recipes::bake(empty, data), names(data))
  expect_identical(tidy(empty, 1), tidy(prepared, 1)[0, ])
})

test_that("`keep` may be absent or too large, and bad arguments are refused at once", {
  skip_without("recipes")
  data <- noise_frame(p = 9)
  by_default <- withr::with_seed(1, selected_features(select_features(y ~ ., data, "anova")))
  expect_setequal(withr::with_seed(1, kept_by(recipes::prep(selecting(data)))), by_default)
  expect_length(kept_by(recipes::prep(selecting(data, keep = 9, always = "X1"))), 9)
  expect_error(selecting(data, keep = 0.5), "keep_fraction", class = "featsemble_error")
  expect_error(selecting(data, method = "anovva"), "known selector", class = "featsemble_error")
  expect_error(selecting(data, top_p = 3), "Unknown argument: `top_p`")
  expect_error(step_select_features(data), "must be a recipe")
})

test_that("groups reach the selector, and frequency weights are copies of rows", {
  skip_without("recipes")
  data <- cbind(noise_frame(p = 20), ward = rep(1:10, 4))
  step <- selecting(data, method = sel_needing_groups(10), keep = 1, group = "ward")
  expect_identical(kept_by(recipes::prep(step)), c("X20", "ward"))

  data <- noise_frame(p = 20)
  copies <- rep(c(0, 1, 1, 5, 2), 8)
  best <- function(weights) {
    prepared <- recipes::prep(selecting(tibble::tibble(data, w = weights), keep = 5))
    tidy(prepared, 1)$terms[1:5]
  }
  copied <- data[rep(1:40, copies), ]
  expect_identical(best(recipes::frequency_weights(copies)), best_by_f(copied, 5))
  expect_identical(best(recipes::importance_weights(copies)), best_by_f(data, 5))
  expect_error(best(recipes::frequency_weights(rep(1e9, 40))), "100 million")
})

test_that("each resample selects on its own analysis rows, here or on workers", {
  skip_without("recipes", "rsample")
  withr::local_seed(1)
  data <- noise_frame(p = 30)
  splits <- rsample::vfold_cv(data, 2)$splits
  # Preparing afresh must forget what was learned from all rows.
  recipe <- recipes::prep(selecting(data, keep = 3))
  prepared <- lapply(splits, recipes::prepper, recipe = recipe)
  for (i in 1:2) {
    expect_setequal(kept_by(prepared[[i]]), best_by_f(rsample::analysis(splits[[i]]), 3))
  }

  workers <- local_workers()
  parallel::clusterCall(workers, lapply, generics::required_pkgs(recipe), loadNamespace)
  remote <- parallel::parLapply(workers, splits, recipes::prepper, recipe = recipe)
  expect_identical(lapply(remote, tidy, 1), lapply(prepared, tidy, 1))
})

test_that("sparse columns are ranked as a sparse matrix, and stay sparse", {
  skip_without("sparsevctrs", "recipes")
  skip_if_not_installed("recipes", "1.2.0")
  dense <- sparse_data()
  data <- sparsevctrs::coerce_to_sparse_tibble(Matrix::Matrix(dense$x, sparse = TRUE))
  data$y <- dense$y
  prepared <- recipes::prep(selecting(data, keep = 4))
  expect_equal(prepared$steps[[1]]$fit, select_features(dense$x, dense$y, "anova", 4))
  baked <- recipes::bake(prepared, data)[kept_by(prepared)]
  expect_true(all(vapply(baked, sparsevctrs::is_sparse_vector, NA)))
  if_sparse <- sel_custom(function(x, y) if (inherits(x, "sparseMatrix")) "f1" else "f2")
  expect_identical(kept_by(recipes::prep(selecting(data, method = if_sparse))), "f1")
})

test_that("tune_grid() tunes the number of features without a leak, here or on workers", {
  skip_without("tune", "dials", "parsnip", "workflows", "rsample", "rpart")
  withr::local_seed(1)
  data <- noise_frame(p = 30)
  folds <- rsample::vfold_cv(data, 2)
  tree <- parsnip::decision_tree("classification", min_n = 5)
  workflow <- workflows::workflow(selecting(data, keep = tune::tune()), tree)
  parameter <- tune::extract_parameter_set_dials(workflow)$object[[1]]
  expect_equal(dials::range_get(parameter), list(lower = 1, upper = 50))

  extract <- function(fit) workflows::extract_recipe(fit)$steps[[1]]$removals
  environment(extract) <- baseenv()
  run <- function() {
    control <- tune::control_grid(extract = extract)
    withr::with_seed(1, tune::tune_grid(workflow, folds, grid = 3, control = control))
  }
  tuned <- run()
  extracts <- tune::collect_extracts(tuned)
  expect_identical(nrow(extracts), 6L)
  for (i in 1:6) {
    training <- rsample::analysis(folds$splits[[match(extracts$id[i], folds$id)]])
    kept <- setdiff(names(data), c("y", extracts$.extracts[[i]]))
    expect_setequal(kept, best_by_f(training, min(30, extracts$keep[i])))
  }
  final <- parsnip::fit(tune::finalize_workflow(workflow, list(keep = 2)), data)
  expect_setequal(setdiff(names(data), c("y", extract(final))), best_by_f(data, 2))
  expect_identical(nrow(predict(final, data[1:3, 1:30])), 3L)

  local_future_workers()
  expect_identical(tune::collect_metrics(run()), tune::collect_metrics(tuned))
})

test_that("the copies in tune's bootstrap samples count as weights", {
  skip_without("tune", "parsnip", "workflows", "rsample", "rpart")
  withr::local_seed(1)
  data <- noise_frame(p = 10)
  samples <- rsample::bootstraps(data, 2)
  step <- selecting(data, method = sel_relieff(3), keep = 2)
  workflow <- workflows::workflow(step, parsnip::decision_tree("classification"))
  extract <- function(fit) workflows::extract_recipe(fit)$steps[[1]]$fit
  fitted <- tune::fit_resamples(workflow, samples, control = tune::control_grid(extract = extract))
  fits <- tune::collect_extracts(fitted)$.extracts
  for (i in 1:2) {
    copies <- tabulate(as.integer(samples$splits[[i]], "analysis"), nrow(data))
    drawn <- data[copies > 0, ]
    expect_equal(
      scores_in(fits[[i]], names(data)[1:10]),
      oracle_relieff(drawn[1:10], drawn$y, 3, copies[copies > 0])
    )
  }
})
