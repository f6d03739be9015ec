# A data set of mlbench, without gaps, and with the rows that the frozen J48 trees learned from.
j48_problem <- function(name) {
  testthat::skip_if_not_installed("mlbench")
  place <- new.env()
  utils::data(list = name, package = "mlbench", envir = place)
  data <- stats::na.omit(place[[name]])
  target <- if (name == "HouseVotes84") 1 else ncol(data)
  rows <- seq_len(nrow(data))
  list(x = data[-target], y = data[[target]], train = rows[rows %% 3 != 0])
}
