# A job is one data set of a study, checked and split. Running it gives a run: for each split, its
# selections and its cells, which are each selection with each classifier.

#' The selections that a study makes
#'
#' @param study A study, or its settings.
#' @return A data frame of `method` and `keep` labels.
#' @noRd
study_selections <- function(study) {
  keeps <- lapply(study$methods, function(method) {
    if (is_subset_method(method)) "any" else names(study$keep)
  })
  data.frame(method = rep(names(keeps), lengths(keeps)), keep = unlist(keeps, use.names = FALSE))
}

#' @inheritParams study_selections
#' @return A data frame of `method`, `keep` and `classifier` labels.
#' @noRd
study_cells <- function(study) {
  selections <- study_selections(study)
  cells <- lapply(selections, rep, each = length(study$classifiers))
  list2DF(c(cells, list(classifier = rep(names(study$classifiers), nrow(selections)))))
}

#' @param dataset A dataset.
#' @inheritParams study_selections
#' @inheritParams evaluate_methods
#' @noRd
prepare_job <- function(dataset, study, always, positive, threads) {
  dataset$y <- dataset_labels(dataset)
  data <- if (study$resampling$name == "given") append_test_set(dataset) else dataset
  data <- list(x = data$x, y = droplevels(data$y), group = data$group)
  # Preprocessing may make the columns that `always` names, and mend those that are infinite.
  raw <- !is.null(study$preprocess)
  problem <- prepare_problem(data$x, data$y, if (!raw) always, data$group, "keep")
  if (!raw) {
    plan_study(study, problem)
    report_narrow(study$keep, length(problem$columns) - length(problem$always))
  }
  # Splits depend on the rows alone. Making them also has the core check every cell.
  rows_only <- problem
  rows_only[c("columns", "always")] <- list(integer(), integer())
  if (raw) {
    rows_only$order <- integer()
  }
  list(
    data = data,
    problem = problem,
    always = always,
    positive = find_positive(levels(problem$y), positive),
    splits = make_splits(rows_only, study$resampling, length(dataset$y), study$seed, threads)
  )
}

#' @param keeps A list of thresholds.
#' @param features The number of features that compete.
#' @noRd
report_narrow <- function(keeps, features) {
  counts <- unlist(lapply(keeps, `[[`, "count"))
  if (any(counts > features)) {
    tell(
      "keep",
      "`keep` of {toString(counts[counts > features])} keeps all {features} feature{?s}."
    )
  }
}

#' Lay out a study's settings for the core
#'
#' @inheritParams study_selections
#' @param problem A list from [prepare_problem()].
#' @noRd
plan_study <- function(study, problem) {
  selections <- study_selections(study)
  list(
    methods = lapply(study$methods, prepare_method, study$keep, problem, strict = FALSE),
    keeps = study$keep,
    classifiers = study$classifiers,
    method = match(selections$method, names(study$methods)),
    keep = match(selections$keep, names(study$keep), nomatch = 1L),
    seed = study$seed
  )
}

#' @param job A list from [prepare_job()].
#' @inheritParams study_selections
#' @param threads A whole number.
#' @param report A function of the share done.
#' @return A run, as from [run_splits()]. For the .632 estimates it also has the `apparent` run.
#' @noRd
run_job <- function(job, study, threads, report) {
  splits <- Map(
    list,
    train = job$splits$train,
    test = job$splits$test,
    replicate = seq_along(job$splits$test)
  )
  run <- function(splits, report) {
    if (is.null(study$preprocess)) {
      return(run_splits(job$problem, study, splits, threads, report))
    }
    bind_runs(lapply(seq_along(splits), function(i) {
      run_preprocessed(job, study, splits[[i]], threads, function(done) {
        report((i - 1 + done) / length(splits))
      })
    }))
  }
  result <- run(splits, report)
  report_identifiers(unique(result$identifiers), Inf)
  if (!is.null(study$resampling[["estimate"]])) {
    rows <- which(job$problem$weights > 0)
    everything <- list(train = rows, test = rows, replicate = 0L)
    result$apparent <- run(list(everything), function(done) report(1))
  }
  result
}

#' @inheritParams plan_study
#' @param splits A list with the `train` and `test` rows and the `replicate` number of each split.
#' @inheritParams run_job
#' @return A list. By split and selection: the `features`, and the `select_seconds`. By split and
#'   cell: the `classify_seconds`, and the `error` or "". For the test rows of all splits by cell:
#'   the `predicted` class numbers and their `prob`. And the `identifiers` set aside.
#' @noRd
run_splits <- function(problem, study, splits, threads, report) {
  names <- problem$names[problem$order]
  aside <- identifiers_by_split(problem, splits, study$identifiers)
  splits <- Map(function(split, aside) c(split, list(aside = aside)), splits, aside)
  callers <- custom_callers(problem, recover = TRUE)
  run <- start_run(problem, threads, report = report)
  outcome <- cpp_study(problem, plan_study(study, problem), splits, callers, run)
  error_of <- function(attempts) {
    about <- attempts$column > 0
    attempts$error[about] <- about_column(attempts$error[about], names[attempts$column[about]])
    attempts$error
  }
  selecting <- error_of(outcome$selecting)
  features <- lapply(outcome$columns, function(columns) names[columns])
  features[selecting != ""] <- list(NULL)
  list(
    predicted = outcome$predictions$predicted,
    prob = outcome$predictions$prob,
    features = features,
    select_seconds = outcome$selecting$seconds,
    classify_seconds = outcome$classifying$seconds,
    error = paste0(rep(selecting, each = length(study$classifiers)), error_of(outcome$classifying)),
    identifiers = names[unlist(aside)],
    width = length(names) - length(problem$always) - min(lengths(aside))
  )
}

#' @inheritParams run_splits
#' @inheritParams select_features
#' @return For each split, the ascending columns of the core's table that name its training rows.
#' @noRd
identifiers_by_split <- function(problem, splits, identifiers) {
  if (identifiers == "keep" || !is.data.frame(problem$x)) {
    return(rep(list(integer()), length(splits)))
  }
  rows <- lapply(splits, function(split) unique(split$train))
  suspects <- identifier_suspects(problem$x, min(lengths(rows)))
  lapply(rows, function(rows) {
    found <- suspects[identifier_columns(problem$x[suspects], rows)]
    sort(setdiff(match(found, problem$order), problem$always))
  })
}

#' Run one split on features made from its training rows
#'
#' @inheritParams run_job
#' @param split A list of `train`, `test` and `replicate`.
#' @noRd
run_preprocessed <- function(job, study, split, threads, report) {
  run <- function() {
    train <- unique(split$train)
    rows <- c(train, split$test)
    data <- job$data
    x <- run_custom("preprocessing step", study$seed + split$replicate, {
      fitted <- study$preprocess$fit(take_rows(data$x, split$train), data$y[split$train])
      stack_rows(
        apply_step(study, fitted, data$x, train),
        apply_step(study, fitted, data$x, split$test)
      )
    })
    problem <- prepare_problem(x, always = job$always, identifiers = "keep", labelled = FALSE)
    problem$y <- data$y[rows]
    problem$groups <- as_groups(data$group[rows], length(rows), seq_along(rows))
    split$train <- match(split$train, train)
    split$test <- length(train) + seq_along(split$test)
    run_splits(problem, study, list(split), threads, report)
  }
  tryCatch(run(), featsemble_error = function(error) {
    failed_run(study, length(split$test), nlevels(job$data$y), error_text(error))
  })
}

#' @inheritParams study_selections
#' @param fitted What the preprocessing step learned.
#' @param x The features.
#' @param rows An integer vector of its rows.
#' @noRd
apply_step <- function(study, fitted, x, rows) {
  if (length(rows) == 0) {
    return(NULL)
  }
  result <- as_features(study$preprocess$apply(fitted, take_rows(x, rows)), "preprocess$apply()")
  if (nrow(result) != length(rows)) {
    fail("data", "`preprocess$apply()` returned {nrow(result)} row{?s} for {length(rows)}.")
  }
  result
}

#' The run of one split in which nothing could be done
#'
#' @inheritParams study_selections
#' @param rows,classes The numbers of test rows and of classes.
#' @param error A string.
#' @noRd
failed_run <- function(study, rows, classes, error) {
  selections <- nrow(study_selections(study))
  cells <- selections * length(study$classifiers)
  list(
    predicted = matrix(NA_integer_, rows, cells),
    prob = array(NA_real_, c(rows, cells, classes)),
    features = vector("list", selections),
    select_seconds = numeric(selections),
    classify_seconds = numeric(cells),
    error = rep(error, cells),
    identifiers = character(),
    width = 0
  )
}

#' @param runs A list of runs, of successive splits.
#' @noRd
bind_runs <- function(runs) {
  part <- function(name) lapply(runs, `[[`, name)
  stack <- function(arrays) {
    shape <- dim(arrays[[1]])[-1]
    rows <- do.call(rbind, lapply(arrays, function(array) matrix(array, nrow(array), prod(shape))))
    array(rows, c(nrow(rows), shape))
  }
  run <- lapply(stats::setNames(nm = names(runs[[1]])), function(name) {
    if (name %in% c("predicted", "prob")) stack(part(name)) else do.call(c, part(name))
  })
  run$width <- max(run$width)
  run
}
