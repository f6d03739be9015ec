# Both sides grow 500 trees with the default mtry, and keep none of them.
forest_job <- function(importance, ranger_importance = importance) {
  list(
    ours = eval(bquote(function(data) {
      method <- featsemble::sel_forest(importance = .(importance))
      function() featsemble::select_features(data$x, data$y, method)
    }), globalenv()),
    peers = list(ranger = eval(bquote(function(data) {
      colnames(data$x) <- paste0("V", seq_len(ncol(data$x)))
      function() {
        ranger::ranger(
          x = data$x, y = data$y, importance = .(ranger_importance), num.threads = 2,
          write.forest = FALSE, oob.error = .(importance == "permutation"), verbose = FALSE
        )
      }
    }), globalenv()))
  )
}

list(
  forest_impurity = forest_job("impurity"),
  forest_corrected = forest_job("corrected", "impurity_corrected"),
  forest_permutation = forest_job("permutation"),
  boruta = list(
    ours = function(data) function() featsemble::select_features(data$x, data$y, "boruta"),
    peers = list(Boruta = function(data) {
      x <- as.data.frame(data$x)
      # Boruta grows one forest fewer than maxRuns.
      function() Boruta::Boruta(x, data$y, maxRuns = 101, num.threads = 2, verbose = FALSE)
    })
  )
)
