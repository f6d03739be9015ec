list(
  info_gain = list(
    ours = function(data) function() featsemble::select_features(data$x, data$y, "info_gain"),
    peers = list(FSelectorRcpp = function(data) {
      x <- as.data.frame(data$x)
      function() FSelectorRcpp::information_gain(x = x, y = data$y, threads = 2)
    })
  ),
  info_gain_bootstrap = list(
    ours = function(data) {
      method <- featsemble::ensemble("info_gain", featsemble::split_bootstrap(100))
      function() featsemble::select_features(data$x, data$y, method)
    },
    peers = list(FSelectorRcpp = function(data) {
      # Indexing the columns is much quicker than indexing a data frame.
      columns <- as.list(as.data.frame(data$x))
      member <- function(i) {
        rows <- sample.int(length(data$y), replace = TRUE)
        x <- list2DF(lapply(columns, `[`, rows))
        rank(-FSelectorRcpp::information_gain(x = x, y = data$y[rows], threads = 1)$importance)
      }
      function() rowMeans(1 / (5 + do.call(cbind, parallel::mclapply(1:100, member, mc.cores = 2))))
    })
  ),
  relieff = list(
    ours = function(data) function() featsemble::select_features(data$x, data$y, "relieff"),
    peers = list(Weka = function(data) weka_call(data, "relieff", weka_source))
  ),
  mrmr = list(
    ours = function(data) {
      function() featsemble::select_features(data$x, data$y, featsemble::sel_mrmr("width"), keep = 50)
    },
    peers = list(praznik = function(data) {
      x <- as.data.frame(data$x)
      function() praznik::MRMR(x, data$y, k = 50, threads = 2)
    })
  )
)
