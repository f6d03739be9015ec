#' A table of results for a paper
#'
#' Each cell gives a method's mean on a data set, its standard deviation over the splits if known,
#' and its rank in brackets. The best on each data set is bold, and the last row gives mean ranks.
#' Splits overlap, so the standard deviation describes them and yields no standard error.
#'
#' Ranks use the unrounded means. A missing result shows as a dash, and its data set is left out of
#' the mean ranks. Needs the knitr package.
#'
#' @param x A study, results or a table (see [as_results()]), or a result of [compare_methods()].
#' @param format A string: `"markdown"` or `"latex"`, which needs `booktabs` in the document.
#' @param digits A whole number: the decimals to show.
#' @param caption A string of plain text, or `NULL`.
#' @inheritParams compare_wilcoxon
#' @return A table from [knitr::kable()], in which names are escaped. It prints as text, and
#'   renders in R Markdown.
#' @family comparisons
#' @examplesIf requireNamespace("knitr", quietly = TRUE)
#' results_table(demsar_auc(), higher_is_better = TRUE)
#' @export
results_table <- function(x, format = "markdown", digits = 3, caption = NULL, ...) {
  rlang::check_installed("knitr", "to write tables.")
  results <- as_results(if (inherits(x, "featsemble_comparison")) x$results else x, ...)
  markup <- table_markup(check_choice(format, c("markdown", "latex")))
  if (!is.null(caption) && !rlang::is_string(caption)) {
    fail("argument", "`caption` must be a string, not {describe(caption)}.")
  }
  cells <- result_cells(results, check_count(digits, min = 0, max = 15), markup)
  rows <- cbind(markup$escape(rownames(cells)), unname(cells))
  if (nrow(cells) > 1) {
    ranks <- complete_mean_ranks(results)
    shown <- mark_best(sprintf("%.2f", ranks), ranks == min(ranks), markup)
    rows <- rbind(rows, c("Mean rank", ifelse(is.na(ranks), "--", shown)))
  }
  knitr::kable(
    unname(rows), markup$format,
    col.names = c("Data set", markup$escape(colnames(cells))),
    align = c("l", rep("r", ncol(cells))),
    caption = if (!is.null(caption)) markup$escape(caption),
    escape = FALSE, booktabs = TRUE, linesep = ""
  )
}

#' @param results Results.
#' @param digits A whole number.
#' @param markup A list from [table_markup()].
#' @return A character matrix of data sets by methods.
#' @noRd
result_cells <- function(results, digits, markup) {
  ranks <- result_ranks(results)
  best <- ranks == apply(ranks, 1, min, Inf, na.rm = TRUE)
  spread <- sprintf(" %s %.*f", markup$plus_minus, digits, results$spread)
  cells <- paste0(
    mark_best(sprintf("%.*f", digits, results$means), best, markup),
    ifelse(is.na(results$spread), "", spread), " (", ranks, ")"
  )
  ifelse(is.na(ranks), "--", cells)
}

#' @param text A character vector.
#' @param best A logical vector.
#' @inheritParams result_cells
#' @noRd
mark_best <- function(text, best, markup) {
  ifelse(best, sprintf(markup$bold, text), text)
}

#' @param format A string.
#' @noRd
table_markup <- function(format) {
  switch(format,
    markdown = list(
      format = "pipe", bold = "**%s**", plus_minus = "\u00b1", escape = escape_markdown
    ),
    latex = list(
      format = "latex", bold = "\\textbf{%s}", plus_minus = "$\\pm$", escape = escape_latex
    )
  )
}

#' @param text A character vector.
#' @noRd
escape_markdown <- function(text) {
  text <- gsub("([][\\\\`*_{}<>#$~^@&])", "\\\\\\1", gsub("[[:cntrl:]]", " ", text))
  gsub("|", "&#124;", text, fixed = TRUE)
}

#' @inheritParams escape_markdown
#' @noRd
escape_latex <- function(text) {
  # A bracket or star at the start of a row would be read as part of the line break before it.
  special <- c(
    `\\` = "\\textbackslash{}", `~` = "\\textasciitilde{}", `^` = "\\textasciicircum{}",
    `<` = "\\textless{}", `>` = "\\textgreater{}", `|` = "\\textbar{}", `[` = "{[}", `*` = "{*}",
    `&` = "\\&", `%` = "\\%", `$` = "\\$", `#` = "\\#", `_` = "\\_", `{` = "\\{", `}` = "\\}"
  )
  vapply(strsplit(gsub("[[:cntrl:]]", " ", text), ""), function(letters) {
    paste(ifelse(letters %in% names(special), special[letters], letters), collapse = "")
  }, "")
}
