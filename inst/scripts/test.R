# Builds featsemble and runs its tests. An installed featsemble is left alone.
#
#   Rscript inst/scripts/test.R [LIBRARY]
#
# The build goes to LIBRARY, or else to a temporary folder. If the variable FEATSEMBLE_REFERENCE
# names a folder of reference files (see CONTRIBUTING.md), tests/reference/ is run too.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
here <- dirname(normalizePath(gsub("~+~", " ", script, fixed = TRUE)))
root <- dirname(dirname(here))
source(file.path(here, "setup.R"))

prepare_to_install()
needed <- dependencies(root, c("Imports", "LinkingTo"))
suggested <- dependencies(root, "Suggests")
suggested <- suggested[names(suggested) != "rmarkdown"]
# A test whose peer package cannot be installed is skipped.
install_missing(c(needed, suggested), required = c(names(needed), "testthat", "withr"))

library <- c(commandArgs(trailingOnly = TRUE), tempfile())[1]
dir.create(library, showWarnings = FALSE)
copy <- install_featsemble(root, library)
.libPaths(c(library, .libPaths()))

Sys.setenv(NOT_CRAN = "true")
suites <- c("testthat", if (nzchar(Sys.getenv("FEATSEMBLE_REFERENCE"))) "reference")
results <- do.call(rbind, lapply(suites, function(suite) {
  as.data.frame(testthat::test_dir(
    file.path(copy, "tests", suite),
    reporter = "check", package = "featsemble", load_package = "installed", stop_on_failure = FALSE
  ))
}))
failed <- results$failed > 0 | results$error | results$warning > 0
passed <- !failed & !results$skipped
cat(sprintf("%d passed, %d failed, %d skipped\n", sum(passed), sum(failed), sum(results$skipped)))
quit(status = as.integer(any(failed)))
