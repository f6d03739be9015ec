# Both sides learn from two rows in three, and predict the class probabilities of the others.
# `features` is how many of the best by ANOVA they get, or `NULL` for all.
held_out_job <- function(classifier, peers, features = NULL) {
  prepare <- function(run) {
    eval(bquote(function(data) {
      x <- data$x
      colnames(x) <- paste0("V", seq_len(ncol(x)))
      if (!is.null(.(features))) {
        between <- colSums(rowsum(scale(x), data$y)^2 / c(table(data$y)))
        x <- x[, utils::head(order(-between), .(features))]
      }
      held_out <- seq_len(nrow(x)) %% 3 == 0
      y <- data$y[!held_out]
      new <- x[held_out, ]
      x <- x[!held_out, ]
      function() .(run)
    }), globalenv())
  }
  ours <- bquote(predict(featsemble::fit_classifier(x, y, .(classifier), "all"), new, "prob"))
  list(ours = prepare(ours), peers = lapply(peers, prepare))
}

# ranger's votes are quicker than its probabilities, so they are what is timed.
forest_peers <- list(ranger = quote(predict(
  ranger::ranger(x = x, y = y, num.threads = 2, oob.error = FALSE, verbose = FALSE), new,
  num.threads = 2
)))

# rpart is spared its cross-validation and surrogates, and stops early where our tree grows in full.
tree_peers <- list(rpart = quote(predict(
  rpart::rpart(y ~ x, list(x = x, y = y), xval = 0, maxcompete = 0, maxsurrogate = 0), list(x = new)
)))

list(
  clf_forest = held_out_job("forest", forest_peers),
  clf_forest_20 = held_out_job("forest", forest_peers, 20),
  clf_tree = held_out_job("tree", tree_peers),
  clf_tree_20 = held_out_job("tree", tree_peers, 20)
)
