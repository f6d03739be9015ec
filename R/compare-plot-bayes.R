#' @export
plot.featsemble_bayes <- function(x, ...) {
  check_no_dots(...)
  better <- paste(shorten(x$methods, 14), "better")
  x$methods <- shorten(x$methods)
  regions <- as.data.frame(x)
  labels <- sprintf("P(%s) = %.3f", regions$meaning, regions$probability)
  layers <- if (is.null(x$draws)) density_layers(x) else simplex_layers(x$draws, better)
  colours <- c(comparison_colours[["worse"]], "grey72", comparison_colours[["better"]])
  ggplot2::ggplot() +
    comparison_style(c(paste0(x$test, "."), rope_text(x))) +
    layers +
    ggplot2::scale_colour_manual(
      NULL,
      values = colours, limits = regions$region, labels = labels, aesthetics = c("colour", "fill")
    ) +
    ggplot2::theme(legend.direction = "vertical", legend.key.size = ggplot2::unit(0.9, "lines"))
}

#' @param draws A matrix of the chances of the three regions.
#' @param better Two strings: what to call the first method's corner, and the second's.
#' @noRd
simplex_layers <- function(draws, better) {
  draws <- utils::head(draws, 5000)
  corners <- cbind(x = c(0, 0.5, 1), y = c(0, sqrt(3) / 2, 0))
  points <- data.frame(draws %*% corners, region = colnames(draws)[max.col(draws, "first")])
  following <- corners[c(2, 3, 1), ]
  middles <- (corners + following) / 2
  list(
    ggplot2::geom_point(
      ggplot2::aes(.data$x, .data$y, colour = .data$region), points,
      size = 0.5, alpha = 0.3, show.legend = TRUE
    ),
    thin_lines(corners[, 1], corners[, 2], following[, 1], following[, 2]),
    thin_lines(middles[, 1], middles[, 2], 0.5, sqrt(3) / 6),
    ggplot2::annotate(
      "text",
      x = corners[, 1], y = corners[, 2], label = c(better[2], "equivalent", better[1]),
      vjust = c(1.6, -0.6, 1.6), size = 3.2
    ),
    ggplot2::coord_fixed(xlim = c(-0.3, 1.3), ylim = c(-0.04, 0.9)),
    ggplot2::guides(colour = ggplot2::guide_legend(override.aes = list(size = 3, alpha = 1))),
    ggplot2::theme(
      axis.text = ggplot2::element_blank(),
      axis.title = ggplot2::element_blank(),
      panel.grid = ggplot2::element_blank(),
      plot.caption = ggplot2::element_text(hjust = 0.5)
    )
  )
}

#' @param x A result of [compare_bayes()] on one data set.
#' @noRd
density_layers <- function(x) {
  posterior <- x$t
  if (posterior$error == 0) {
    fail("shape", "There is no density to plot: the difference is the same on every split.")
  }
  ends <- posterior$mean + c(-1, 1) * posterior$error * min(8, stats::qt(0.999, posterior$df))
  edges <- c(ends[1], pmin(pmax(c(-x$rope, x$rope), ends[1]), ends[2]), ends[2])
  curve <- do.call(rbind, lapply(which(diff(edges) > 0), function(i) {
    at <- seq(edges[i], edges[i + 1], length.out = 200)
    data.frame(region = names(x$probabilities)[i], at = at)
  }))
  curve$density <- stats::dt((curve$at - posterior$mean) / posterior$error, posterior$df) /
    posterior$error
  list(
    ggplot2::geom_ribbon(
      ggplot2::aes(.data$at, ymin = 0, ymax = .data$density, fill = .data$region), curve,
      show.legend = TRUE
    ),
    ggplot2::geom_vline(xintercept = c(-x$rope, x$rope), linetype = "dashed", linewidth = 0.3),
    ggplot2::labs(
      x = sprintf("Advantage of %s in %s", x$methods[1], shorten(x$metric, 20)),
      y = "Posterior density"
    )
  )
}
