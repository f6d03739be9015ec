# The rules that hold for every selector. A new one is covered as soon as it is registered.

methods <- c(
  lapply(stats::setNames(nm = cpp_registry()$name), as_spec, "selector"),
  list(
    default = ensemble(),
    nested = ensemble(
      list(ensemble("relieff", split_subsample(3)), "mrmr", "info_gain"), split_bootstrap(4)
    )
  )
)
data <- mixed_data()

for (name in names(methods)) {
  method <- methods[[name]]
  ranking <- function(...) feature_ranking(seeded_fit(..., method = method))
  expected <- ranking(data$x, data$y)
  title <- function(text) paste0(name, ": ", text)

  test_that(title("mixed types and gaps give a whole ranking that finds the signal"), {
    expect_setequal(expected$feature, names(data$x))
    expect_true(all(is.finite(expected$score)))
    expect_identical("strong" %in% expected$feature[1:2], !name %in% c("all", "none"))
    expect_identical(expected$selected[expected$feature == "constant"], name == "all")
  })

  test_that(title("a seed gives one answer on any threads and vector width"), {
    wide <- sparse_data(150, 300)
    fit <- function(threads) seeded_fit(wide$x, wide$y, method, threads = threads)
    first <- fit(1)
    for (other in at_each_vector_width(function() fit(2))) expect_identical(other, first)
    for (other in at_each_vector_width(function() ranking(data$x, data$y))) {
      expect_identical(other, expected)
    }
  })

  test_that(title("the storage and order of columns do not matter"), {
    recoded <- rev(data$x)
    recoded$count <- as.double(recoded$count)
    recoded$colour <- as.character(recoded$colour)
    recoded$flag <- factor(recoded$flag, c(TRUE, "unused", FALSE))
    expect_identical(ranking(recoded, data$y), expected)
    expect_identical(ranking(class ~ ., cbind(class = data$y, data$x)), expected)
  })

  test_that(title("dense and sparse agree"), {
    counts <- sparse_data()
    counts$x[c(3, 700, 1900)] <- NA
    dense <- ranking(counts$x, counts$y)
    expect_identical(ranking(Matrix::Matrix(counts$x, sparse = TRUE), counts$y), dense)
    expect_identical(ranking(as.data.frame(counts$x), counts$y), dense)
    storage.mode(counts$x) <- "integer"
    expect_identical(ranking(counts$x, counts$y), dense)
    flags <- counts$x > 0
    expect_identical(
      ranking(Matrix::Matrix(flags, sparse = TRUE), counts$y), ranking(flags, counts$y)
    )
  })

  test_that(title("the coding of labels does not matter"), {
    y <- data$y == "p"
    logical <- ranking(data$x, y)
    codings <- list(y + 0, 1 - 2 * y, factor(y), ordered(y, c(TRUE, FALSE)), ifelse(y, "a", "b"))
    for (coded in codings) expect_identical(ranking(data$x, coded), logical)
  })

  test_that(title("rows without a label are dropped, and teach nothing"), {
    extra <- mixed_data(seed = 2)$x
    extra$strong <- extra$strong * 100
    extra$colour <- factor("new")
    rows <- c(rbind(61:120, 1:60))
    expect_message(
      padded <- ranking(rbind(data$x, extra)[rows, ], data$y[rows]),
      "60 rows", class = "featsemble_message_unlabelled"
    )
    expect_identical(padded, expected)
  })

  test_that(title("a subsample equals its rows copied out"), {
    for (set in list(data, sparse_data())) {
      rows <- withr::with_seed(3, runif(length(set$y)) < 0.7)
      in_place <- select_on_sample(set$x, set$y, method, rows)
      copied <- select_on_sample(set$x[rows, ], set$y[rows], method, rep(1, sum(rows)))
      expect_identical(feature_ranking(in_place), feature_ranking(copied))
    }
  })

  test_that(title("identifiers are set aside"), {
    named <- cbind(data$x, id = paste0("row", seq_along(data$y)))
    expect_message(
      result <- ranking(named, data$y),
      "`id`",
      class = "featsemble_message_identifiers"
    )
    expect_identical(result, expected)
    expect_true("id" %in% ranking(named, data$y, identifiers = "keep")$feature)
  })

  test_that(title("features that say nothing are tied"), {
    blank <- data.frame(a = 1, b = 2, c = NA_real_, d = "same", e = 0)[rep(1, 60), ]
    expect_equal(unname(shared_ranks(blank, data$y, method)), rep(3, 5))
    expect_identical(ranking(rev(blank), data$y)$feature, names(blank))
  })

  test_that(title("`always` features come first and take no place"), {
    result <- ranking(data$x, data$y, keep = 2, always = "noise")
    expect_identical(result$feature[1], "noise")
    expect_true(result$selected[1])
    if (!is_subset_method(method)) expect_equal(sum(result$selected), 3)
    expect_true(all(ranking(data$x, data$y, always = names(data$x))$selected))
  })

  test_that(title("tiny, extreme and resampled tables give numbers"), {
    expect_false(anyNA(ranking(data.frame(a = 1:2), c("u", "v"))$score))
    extreme <- data.frame(
      huge = data$x$strong / 5 * 1.7e308 * c(1, -1), tiny = data$x$weak * 1e-300, data$x["colour"]
    )
    expect_false(anyNA(ranking(extreme, replace(as.character(data$y), 1, "lone"))$score))
    for (weights in list(data$y == "p", c(5, rep(0, 59)), rep(0:3, 15))) {
      expect_false(anyNA(feature_ranking(select_on_sample(data$x, data$y, method, weights))$score))
    }
  })
}
