skip_if_not_installed("future")
skip_on_cran()

mixed <- mixed_data()
sparse <- sparse_data()
random <- sel_custom(top_level(function(x, y) stats::rnorm(ncol(x))))
inner <- ensemble(list("info_gain", random, "cfs"), split_bootstrap(3), member_keep = 3)
nested <- ensemble(list(inner, "relieff", sel_forest(trees = 5)), weights = 1:3)
datasets <- list(
  mixed = as_dataset(cbind(mixed$x, id = paste0("r", 1:60)), mixed$y, group = rep(1:30, 2)),
  sparse = as_dataset(Matrix::Matrix(sparse$x, sparse = TRUE), sparse$y)
)
calls <- list(
  fit = function() {
    select_features(mixed$x, mixed$y, nested, keep_cv(folds = 2), "weak", group = rep(1:30, 2))
  },
  study = function() {
    split <- split_bootstrap(4, estimate = "632+")
    suppressMessages(evaluate_methods(datasets, list("mrmr", inner), c("knn", "tree"), 2:3, split))
  }
)
run_calls <- function() lapply(calls, function(call) with_stream(call()))
expected <- run_calls()
bagged <- function(selector, times = 6) {
  method <- ensemble(selector, split_bootstrap(times))
  withr::with_seed(1, select_features(Species ~ ., iris, method, keep = 2))
}

local({
  withr::local_options(future.globals.maxSize = 5000)
  cluster <- local_cluster()
  pids <- unlist(parallel::clusterCall(cluster, Sys.getpid))

  test_that("a cluster gives the local results, and leaves the same random stream", {
    expect_true(identical(run_calls(), expected))
  })

  test_that("workers use the caller's kind of generator", {
    fit <- function() {
      with_generator(c("L'Ecuyer-CMRG", "Box-Muller", "Rejection"), {
        set.seed(1)
        select_features(Species ~ ., iris, ensemble(random, split_bootstrap(2)), keep = 2)
      })
    }
    there <- fit()
    local_plan(future::sequential)
    expect_identical(there, fit())
  })

  test_that("each member runs once, on a worker, and the data travel once to each", {
    log <- withr::local_tempfile()
    sent <- withr::local_tempfile()
    spy <- bquote(if (!is.null(cargo)) cat("1\n", file = .(sent), append = TRUE))
    parallel::clusterCall(cluster, top_level(spy = spy, function() {
      suppressMessages(trace("run_batch", spy, print = FALSE, where = asNamespace("featsemble")))
    }))
    method <- ensemble(logging_selector(log), split_bootstrap(6))
    seeded_fit(Species ~ ., iris, method, keep_cv(folds = 2))
    held <- parallel::clusterEvalQ(cluster, {
      suppressMessages(untrace("run_batch", where = asNamespace("featsemble")))
      asNamespace("featsemble")$this_process$cargo
    })
    expect_length(logged(log), 3 * 6)
    expect_setequal(logged(log), pids)
    expect_length(logged(sent), 2)
    expect_identical(held, list(NULL, NULL))
  })

  test_that("custom functions take their globals, methods and packages along", {
    withr::local_package("tools")
    rlang::local_bindings(
      .env = globalenv(),
      shift = 3,
      centre = top_level(function(x) colMeans(x) + shift),
      predict.constant = top_level(function(object, x) rep(object$label, nrow(x)))
    )
    step <- top_level(list(function(x, y) do.call("centre", list(x)), function(fitted, x) x - 1))
    selector <- sel_custom(top_level(function(x, y) nchar(toTitleCase(names(x))) + centre(x)))
    classifier <- clf_custom(
      top_level(function(x, y) structure(list(label = y[shift]), class = "constant")),
      top_level(function(model, x) predict(model, x))
    )
    study <- function() {
      flowers <- as_dataset(iris, "Species")
      seeded_study(flowers, selector, classifier, 2, split_cv(3), preprocess = step)
    }
    there <- study()
    expect_identical(nrow(there$failures), 0L)
    local_plan(future::sequential)
    expect_true(identical(there, study()))
  })

  test_that("output, messages, warnings, classed errors and progress come back", {
    noisy <- sel_custom(top_level(function(x, y) {
      cat("printed")
      message("said")
      warning("warned")
      seq_along(x)
    }))
    expect_output(expect_message(expect_warning(bagged(noisy, 1), "warned"), "said"), "printed")
    failing <- sel_custom(top_level(function(x, y) stop("no luck")))
    expect_error(bagged(failing), "no luck", class = "featsemble_error_custom")
    withr::local_options(cli.progress_show_after = 0, cli.progress_handlers_only = "logger")
    expect_output(bagged("anova"), "/1000")
  })

  test_that("workers share the cores, and so does use inside another's future", {
    expect_identical(future::value(future::future(
      asNamespace("featsemble")$count_threads(NULL),
      envir = globalenv()
    )), 1L)
    workers <- open_workers(NULL)
    limits <- worker_limits(workers, 100)
    expect_equal(limits$busy, stats::setNames(2, this_host()))
    threads <- unlist(ask_all(workers, "worker_threads", limits))
    expect_identical(threads, rep(max(usable_cores() %/% 2L, 1L), 2))
  })

  test_that("a forked child leaves its parent's cluster alone", {
    skip_on_os("windows")
    log <- withr::local_tempfile()
    child <- parallel::mccollect(parallel::mcparallel(bagged(logging_selector(log))))
    expect_identical(unique(logged(log)), as.integer(names(child)))
  })

  test_that("Ctrl-C returns, and the workers can be used again", {
    skip_on_os("windows")
    log <- withr::local_tempfile()
    once <- file.path(withr::local_tempdir(), "sent")
    interrupt <- top_level(caller = Sys.getpid(), once = once, function(calls) {
      Sys.sleep(0.3)
      if (dir.create(once, showWarnings = FALSE)) tools::pskill(caller, tools::SIGINT)
      Sys.sleep(0.3)
    })
    stopped <- tryCatch(bagged(logging_selector(log, interrupt), 4), interrupt = class)
    expect_true("interrupt" %in% stopped)
    there <- bagged("anova")
    expect_identical(future::nbrOfFreeWorkers(), 2L)
    local_plan(future::sequential)
    expect_identical(there, bagged("anova"))
  })
})

test_that("a killed worker's batch goes to another, and work that kills all is an error", {
  skip_on_os("windows")
  log <- withr::local_tempfile()
  once <- file.path(withr::local_tempdir(), "killed")
  die <- top_level(caller = Sys.getpid(), once = once, function(calls) {
    if (Sys.getpid() != caller && calls >= 3 && dir.create(once, showWarnings = FALSE)) {
      tools::pskill(Sys.getpid(), tools::SIGKILL)
    }
  })
  selector <- logging_selector(log, die)
  here <- bagged(selector, 10)
  unlink(log)
  local_cluster()
  expect_identical(bagged(selector, 10), here)
  expect_true(dir.exists(once))
  deadly <- sel_custom(top_level(function(x, y) tools::pskill(Sys.getpid(), tools::SIGKILL)))
  expect_error(bagged(deadly), class = "featsemble_error_worker")
})

test_that("futures that were left running are collected, but not under another plan", {
  for (is_same_plan in c(TRUE, FALSE)) {
    local_cluster(1)
    mark <- withr::local_tempfile()
    this_process$abandoned <- list(future::future(file.create(mark), lazy = TRUE))
    this_process$abandoned_plan <- if (is_same_plan) future::plan() else future::sequential
    bagged("anova")
    expect_identical(file.exists(mark), is_same_plan)
    expect_length(this_process$abandoned, 0)
  }
})

test_that("a worker without the package, or with another version, is named", {
  cluster <- local_cluster(1)
  parallel::clusterEvalQ(cluster, {
    spec <- getNamespaceInfo("featsemble", "spec")
    setNamespaceInfo("featsemble", "spec", replace(spec, "version", "0.0.1"))
  })
  expect_error(bagged("anova"), "has featsemble 0.0.1", class = "featsemble_error_version")
  parallel::clusterCall(cluster, top_level(function() {
    home <- dirname(find.package("featsemble"))
    lapply(c("future", "parallelly", "globals", "listenv"), loadNamespace)
    unloadNamespace("featsemble")
    .libPaths(setdiff(.libPaths(), home), include.site = FALSE)
  }))
  skip_if(parallel::clusterEvalQ(cluster, nzchar(system.file(package = "featsemble")))[[1]])
  expect_error(bagged("anova"), "cannot load featsemble", class = "featsemble_error_version")
})

test_that("forks give the local results", {
  skip_if_not(future::supportsMulticore())
  local_plan(future::multicore, workers = 2)
  expect_true(identical(run_calls(), expected))
})

test_that("a scheduler's jobs give the local results", {
  # A job is a new R, which knows only the libraries that its environment names.
  withr::local_envvar(R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep))
  skip_if_not_installed("future.batchtools")
  withr::local_options(future.cache.path = withr::local_tempdir())
  here <- bagged(random)
  local_plan(future.batchtools::batchtools_local)
  expect_identical(bagged(random), here)
})

test_that("threads are a share of a known machine, and a scheduler's grant on another", {
  limits <- list(busy = c(here = 2, there = 3), caller = "here", caller_cores = 4)
  expect_identical(worker_threads(limits, "here", 16), 2L)
  expect_identical(worker_threads(limits, "there", 16), 5L)
  expect_identical(worker_threads(limits, "there", 2), 1L)
  expect_identical(worker_threads(c(limits, most = 3), "there", 16), 3L)
  skip_if_not_installed("callr")
  in_job <- function(limits) asNamespace("featsemble")$worker_threads(limits, "node", 16)
  expect_identical(callr::r(in_job, list(limits), env = c(SLURM_CPUS_PER_TASK = "6")), 6L)
})
