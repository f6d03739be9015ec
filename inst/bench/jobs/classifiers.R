# Training on two thirds of the rows, with all features, and classifying the rest.
local({
  on_split <- function(fit_and_predict) {
    force(fit_and_predict)
    function(data) {
      test <- seq_along(data$y) %% 3 == 0
      x <- data$x[!test, ]
      new <- data$x[test, ]
      function() fit_and_predict(x, data$y[!test], new)
    }
  }
  ours <- function(name) {
    force(name)
    on_split(function(x, y, new) stats::predict(featsemble::fit_classifier(x, y, name, "all"), new))
  }
  list(
    # The peer is not charged for scaling the features, which ours does.
    clf_knn = list(
      ours = ours("knn"),
      peers = list(class = on_split(function(x, y, new) class::knn(x, new, y, k = 3)))
    ),
    clf_naive_bayes = list(
      ours = ours("naive_bayes"),
      peers = list(
        e1071 = on_split(function(x, y, new) stats::predict(e1071::naiveBayes(x, y), new)),
        naivebayes = on_split(function(x, y, new) {
          suppressWarnings(stats::predict(naivebayes::gaussian_naive_bayes(x, y), new))
        })
      )
    )
  )
})
