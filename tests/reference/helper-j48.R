weka_jar <- function() Sys.getenv("WEKA_JAR", "/usr/share/java/weka.jar")

# Columns go in the byte order of their names, so that both trees break ties alike.
write_for_weka <- function(x, y, path) {
  columns <- c(as.list(x)[sort(names(x), method = "radix")], list(y))
  types <- vapply(columns, function(v) {
    if (is.factor(v)) sprintf("{%s}", toString(seq_len(nlevels(v)))) else "numeric"
  }, "")
  cells <- lapply(unname(columns), function(v) ifelse(is.na(v), "?", as.numeric(v)))
  header <- c("@relation r", sprintf("@attribute a%d %s", seq_along(types), types), "@data")
  writeLines(c(header, do.call(paste, c(cells, sep = ","))), path)
  path
}

# J48's class for each row outside `train`, and its probability to three decimals.
j48_predictions <- function(x, y, train, confidence = 0.25, min_leaf_size = 2) {
  files <- lapply(list(train, -train), function(rows) {
    write_for_weka(x[rows, , drop = FALSE], y[rows], tempfile(fileext = ".arff"))
  })
  on.exit(unlink(unlist(files)))
  lines <- system2("java", stdout = TRUE, shQuote(c(
    "-cp", weka_jar(), "weka.classifiers.trees.J48", "-C", confidence, "-M", min_leaf_size,
    "-t", files[[1]], "-T", files[[2]], "-p", 0
  )))
  lines <- sub("+", "", grep(":", lines, value = TRUE), fixed = TRUE)
  answers <- utils::read.table(text = lines)
  data.frame(class = as.integer(sub(":.*", "", answers[[3]])), probability = answers[[4]])
}
