source(file.path("..", "testthat", "helper-oracles.R"), local = TRUE)

read_reference <- function(name) {
  path <- file.path(Sys.getenv("FEATSEMBLE_REFERENCE"), "reference", name)
  utils::read.delim(path, quote = "", colClasses = c(file = "character"))
}

read_arff_file <- function(file) {
  read_dataset(file.path(Sys.getenv("FEATSEMBLE_REFERENCE"), "files", "arff", file))
}
