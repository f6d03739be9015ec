# A specification is a list of a name and settings. Its constructor is the family's prefix and
# the name.
spec_prefixes <- c(
  selector = "sel_", split = "split_", combiner = "agg_", threshold = "keep_",
  classifier = "clf_"
)

#' Make a specification
#'
#' @param .family A string: one of `names(spec_prefixes)`.
#' @param .name A string.
#' @param ... Checked settings: numbers, flags, strings, specifications or lists of them. `NULL`
#'   ones are left out.
#' @noRd
new_spec <- function(.family, .name, ...) {
  spec <- list(name = .name, ...)
  check_no_vote(spec[["classifier"]], paste0(spec_prefixes[[.family]], .name))
  spec <- spec[!vapply(spec, is.null, NA)]
  class(spec) <- c(paste0("featsemble_", .family), "featsemble_spec")
  spec
}

#' Accept a specification, or a string as short for one with its defaults
#'
#' @param x The value of an argument.
#' @param family A string: one of `names(spec_prefixes)`.
#' @param arg A string: the argument's name.
#' @noRd
as_spec <- function(x, family, arg = rlang::caller_arg(x)) {
  if (inherits(x, paste0("featsemble_", family))) {
    return(x)
  }
  prefix <- spec_prefixes[[family]]
  if (!rlang::is_string(x)) {
    fail("argument", c(
      "`{arg}` must be a {family}, from a `{prefix}*()` function or by name, not {describe(x)}.",
      i = if (is.function(x)) "Call the function, with `()`; wrap your own in `{prefix}custom()`.",
      i = if (family == "selector" && length(x) > 1) "`ensemble()` combines several selectors."
    ))
  }
  if (!x %in% spec_names(family, x)) {
    fail("argument", c(
      "`{arg}` is {describe(x)}, which is not a known {family}.",
      i = "Choose from {toString(spec_names(family))}."
    ))
  }
  if (x == "ensemble") ensemble() else get(paste0(prefix, x), envir = topenv())()
}

#' Accept one specification, a vector of names, or a list of either
#'
#' @inheritParams as_spec
#' @param convert A function that makes a specification of one element.
#' @param label A function that names a specification which the user has not named.
#' @return A list of specifications with unique names.
#' @noRd
as_specs <- function(x, family, arg = rlang::caller_arg(x),
                     convert = function(one) as_spec(one, family, arg),
                     label = spec_label) {
  force(arg)
  if (inherits(x, "featsemble_spec") || !is.vector(x)) {
    x <- list(x)
  }
  if (length(x) == 0) {
    fail("argument", "`{arg}` is empty, but needs at least one {family}.")
  }
  if (is.list(x) && is.character(x[["name"]]) && length(x) > 1) {
    fail("argument", "Join `{arg}` with `list()`; `c()` takes them apart.")
  }
  labels <- rlang::names2(x)
  specs <- lapply(x, convert)
  labels[labels == ""] <- vapply(specs[labels == ""], label, "")
  stats::setNames(specs, make.unique(labels))
}

#' The names that can stand for a specification: those that need no setting
#'
#' @inheritParams as_spec
#' @param only A string, to spare the check of all other names.
#' @noRd
spec_names <- function(family, only = NULL) {
  if (family == "selector") {
    return(c(cpp_registry()$name, "ensemble"))
  }
  prefix <- spec_prefixes[[family]]
  exports <- getNamespaceExports(topenv())
  is_wanted <- if (is.null(only)) startsWith(exports, prefix) else exports == paste0(prefix, only)
  exports <- sort(exports[is_wanted])
  needs_setting <- function(name) any(vapply(formals(get(name)), rlang::is_missing, NA))
  substring(exports[!vapply(exports, needs_setting, NA)], nchar(prefix) + 1)
}

#' @export
format.featsemble_spec <- function(x, ...) {
  family <- sub("featsemble_", "", class(x)[1], fixed = TRUE)
  if (x$name == "custom") {
    return(paste0(spec_prefixes[[family]], "custom(...)"))
  }
  values <- if (x$name != "auto") vapply(unclass(x)[-1], format_setting, "")
  constructor <- if (is_ensemble(x)) "ensemble" else paste0(spec_prefixes[[family]], x$name)
  paste0(constructor, "(", paste(sprintf("%s = %s", names(values), values), collapse = ", "), ")")
}

#' @param value One setting of a specification.
#' @noRd
format_setting <- function(value) {
  if (inherits(value, "featsemble_spec")) {
    format(value)
  } else if (is.list(value)) {
    paste0("list(", toString(vapply(value, format, "")), ")")
  } else if (inherits(value, "AsIs")) {
    paste0("c(", toString(value), ")")
  } else if (is.double(value)) {
    format(value)
  } else {
    describe(value)
  }
}

#' @export
print.featsemble_spec <- function(x, ...) {
  writeLines(spec_lines(x))
  invisible(x)
}

#' A specification as lines, with an ensemble's members indented below it
#'
#' @param spec A specification.
#' @param width The most characters on a line, which leaves room for a label.
#' @noRd
spec_lines <- function(spec, width = 72) {
  if (!is_ensemble(spec)) {
    return(wrap_call(format(spec), width))
  }
  wording <- c(
    resampling = "each on", member_keep = "each ranking cut by", combine = "combined by",
    weights = "with weights"
  )
  members <- count_members(spec)
  steps <- intersect(names(wording), names(spec))
  settings <- paste(wording[steps], vapply(unclass(spec)[steps], format_setting, ""))
  c(
    if (is.na(members)) "ensemble" else paste("ensemble of", count_of(members, "member")),
    paste0("  ", unlist(lapply(spec$selectors, spec_lines, width - 2), use.names = FALSE)),
    paste0("  ", wrap_call(settings, width - 2))
  )
}

#' Break a call between its arguments
#'
#' @param call A character vector.
#' @inheritParams spec_lines
#' @noRd
wrap_call <- function(call, width) {
  lines <- strwrap(gsub(" = ", "_=_", call, fixed = TRUE), width = min(width + 1, 71), exdent = 2)
  gsub("_=_", " = ", lines, fixed = TRUE)
}
