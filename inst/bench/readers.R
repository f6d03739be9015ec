# Times read_dataset() against other R readers, on files that this script makes.
#
#   Rscript readers.R [case ...]
#
# With no case it runs them all. Each is read at 10 MB and 100 MB, every reader in a fresh process,
# and the fastest of three reads counts. A peer counts only if it gets the file right. Peak memory
# is the rise of the process's high-water mark over the first read, and needs Linux. The peers are
# farff, foreign, sparsio, e1071 and data.table; callr starts the processes.

library(featsemble)

numbers <- function(n, p) matrix(round(stats::rnorm(n * p), 4), n, p)
classes <- function(n) factor(rep_len(c("no", "yes"), n))

numeric_table <- function(n, p) cbind(as.data.frame(numbers(n, p)), class = classes(n))

mixed_table <- function(n) {
  colours <- factor(c("red", "green", "blue", "yellow", "purple"))
  nominal <- replicate(10, sample(colours, n, replace = TRUE), simplify = FALSE)
  cbind(stats::setNames(list2DF(nominal), sprintf("N%d", 1:10)), numeric_table(n, 10))
}

named_table <- function(n) cbind(id = sprintf("P%07d", sample.int(n)), numeric_table(n, 10))

genotype_table <- function(n) {
  genotypes <- matrix(sample(c("AA", "AG", "GG"), n * 50000, replace = TRUE), n)
  cbind(as.data.frame(genotypes), class = classes(n))
}

write_csv <- function(table, path) data.table::fwrite(table, path)

write_arff <- function(table, path) {
  types <- vapply(table, function(column) {
    if (is.factor(column)) paste0("{", paste(levels(column), collapse = ","), "}") else "numeric"
  }, "")
  writeLines(c("@relation bench", paste("@attribute", names(table), types), "@data"), path)
  data.table::fwrite(table, path, append = TRUE)
}

sparse_rows <- function(n, p, entries, format, separator) {
  rows <- vapply(seq_len(min(n, 2000)), function(i) {
    index <- c(sort(sample.int(p - 1, entries - 1)), p)
    paste(sprintf(format, index, stats::runif(entries, 0.1, 9)), collapse = separator)
  }, "")
  rep_len(rows, n)
}

write_libsvm <- function(n, p, entries, path) {
  writeLines(paste(rep_len(c("-1", "1"), n), sparse_rows(n, p, entries, "%d:%.4f", " ")), path)
}

write_sparse_arff <- function(n, p, entries, path) {
  header <- c("@attribute class {no,yes}", sprintf("@attribute V%d numeric", seq_len(p)), "@data")
  rows <- paste0("{0 ", classes(n), ",", sparse_rows(n, p, entries, "%d %.4f", ","), "}")
  writeLines(c("@relation bench", header, rows), path)
}

# A reader gives a data frame with the class last, or a list of x and y.
arff_peers <- list(
  farff = function(path) farff::readARFF(path, show.info = FALSE),
  foreign = function(path) foreign::read.arff(path)
)
libsvm_peers <- list(
  sparsio = function(path) sparsio::read_svmlight(path, zero_based = FALSE),
  e1071 = function(path) e1071::read.matrix.csr(path)
)
csv_peers <- list(data.table = function(path) data.table::fread(file = path, showProgress = FALSE))

case <- function(extension, peers, write) list(extension = extension, peers = peers, write = write)
dense_cases <- function(extension, peers, write) {
  list(
    tall = case(extension, peers, function(mb, path) write(numeric_table(mb * 2670, 50), path)),
    mixed = case(extension, peers, function(mb, path) write(mixed_table(mb * 7400), path)),
    wide = case(extension, peers, function(mb, path) write(numeric_table(mb * 2.7, 50000), path))
  )
}
cases <- c(
  arff = dense_cases(".arff", arff_peers, write_arff),
  # Neither peer reads sparse ARFF.
  arff = list(
    sparse = case(".arff", arff_peers, function(mb, path) {
      write_sparse_arff(mb * 840, 5000, 100, path)
    })
  ),
  csv = dense_cases(".csv", csv_peers, write_csv),
  csv = list(
    named = case(".csv", csv_peers, function(mb, path) write_csv(named_table(mb * 11500), path)),
    genotypes = case(".csv", csv_peers, function(mb, path) {
      write_csv(genotype_table(floor(mb * 6.6)), path)
    })
  ),
  libsvm = list(
    tall = case("", libsvm_peers, function(mb, path) write_libsvm(mb * 3100, 300, 30, path)),
    wide = case("", libsvm_peers, function(mb, path) write_libsvm(mb * 157, 50000, 500, path))
  )
)

# Runs in the fresh process.
measure <- function(read, path, packages) {
  for (package in packages) loadNamespace(package)
  kilobytes <- function(field) {
    status <- if (file.exists("/proc/self/status")) readLines("/proc/self/status")
    as.double(gsub("\\D", "", grep(field, status, value = TRUE)))[1]
  }
  invisible(gc())
  before <- kilobytes("^VmRSS")
  seconds <- system.time(result <- read(path))[["elapsed"]]
  peak <- 1024 * (kilobytes("^VmHWM") - before) / as.double(utils::object.size(result))
  x <- if (is.data.frame(result)) result else result$x
  total <- if (is.data.frame(x)) {
    sum(vapply(Filter(is.numeric, as.list(x)), sum, 0))
  } else {
    sum(if (methods::.hasSlot(x, "ra")) x@ra else x@x)
  }
  check <- c(rows = length(result[["y"]]) + is.data.frame(result) * NROW(result), total = total)
  rm(result, x)
  for (again in seq_len(if (seconds < 3) 2 else 0)) {
    seconds <- min(seconds, system.time(read(path))[["elapsed"]])
  }
  list(seconds = seconds, peak = peak, check = check)
}

# A peer that fails, or whose process outlasts this many seconds, has no time.
patience <- as.double(Sys.getenv("FEATSEMBLE_BENCH_PATIENCE", "120"))
run <- function(read, path, packages, patience = Inf) {
  callr::r(measure, list(read, path, c(packages, "Matrix", "data.table")), timeout = patience)
}

time_peer <- function(name, read, path, ours) {
  peer <- tryCatch(run(read, path, name, patience), error = function(error) NULL)
  if (isTRUE(all.equal(peer$check, ours$check))) peer$seconds else NA_real_
}

time_case <- function(name, mb) {
  path <- tempfile(fileext = cases[[name]]$extension)
  on.exit(unlink(path))
  set.seed(1)
  cases[[name]]$write(mb, path)
  ours <- run(function(path) featsemble::read_dataset(path), path, "featsemble")
  peers <- cases[[name]]$peers
  seconds <- unname(mapply(time_peer, names(peers), peers, path, list(ours)))
  best <- which.min(seconds)[1]
  data.frame(
    case = name, mb = file.size(path) / 1e6, seconds = ours$seconds,
    ms_per_mb = 1e9 * ours$seconds / file.size(path), peak_over_result = ours$peak,
    best_peer = names(peers)[best], peer_seconds = seconds[best],
    speedup = seconds[best] / ours$seconds, no_result = toString(names(peers)[is.na(seconds)])
  )
}

chosen <- commandArgs(trailingOnly = TRUE)
chosen <- if (length(chosen) > 0) match.arg(chosen, names(cases), TRUE) else names(cases)
results <- do.call(rbind, Map(time_case, rep(chosen, each = 2), c(10, 100)))
cat("Linear time shows as equal ms_per_mb at both sizes.\n")
print(results, digits = 3, row.names = FALSE, width = 150)
