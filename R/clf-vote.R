#' Train one classifier for each member of an ensemble, and let them vote
#'
#' Instead of merging what an [ensemble()]'s members select and training one model, this trains a
#' model on each member's own features and joins their predictions. It helps most when the members
#' choose different features that are about equally good. Give it to [fit_classifier()], whose
#' `vote` is short for it, or to [evaluate_methods()], beside the plain classifier to compare the
#' two.
#'
#' A member that chooses a subset, or that `member_keep` cuts, uses that subset. Any other uses the
#' top of its ranking: as many features as `keep` keeps of the ensemble's, so a threshold that goes
#' by scores or accuracy is worked out once. A member that is itself an ensemble is one member. All
#' have the features in `always`, and one without features predicts the training shares of the
#' classes.
#'
#' Every model learns from all the training rows, also when its member selected on a resample. So
#' members with the same features share a model, and the cost is one fit for each distinct set of
#' features. Predicting holds every model's probabilities for the new rows. Factors and missing
#' cells are as `classifier` treats them.
#'
#' In a study, a method that is no ensemble is one member, and gets the plain classifier's
#' predictions. Rules share their models. A study's summary describes the features that any member
#' uses; [selected_features()] and [selection_stability()] go by the ensemble's merged selection.
#'
#' @section Rules:
#' Let member \eqn{m} give class \eqn{c} the probability \eqn{p_{mc}}, and have the share \eqn{w_m}
#' of the ensemble's `weights`. The class with the most support is predicted, and the supports,
#' scaled to sum to 1, are the probabilities.
#'
#' * `"majority"`: the sum of \eqn{w_m} over the members that predict \eqn{c}.
#' * `"sum"`: \eqn{\sum_m w_m p_{mc}}.
#' * `"product"`: \eqn{\prod_m p_{mc}^{w_m}}. With equal weights this picks the class with the
#'   largest product, without probabilities that grow more extreme with each member.
#' * `"maximum"`, `"minimum"`: the largest or smallest \eqn{p_{mc}}.
#' * `"median"`: their weighted median.
#'
#' A weight acts as that many copies of a member, so it changes neither the maximum nor the minimum.
#'
#' @section Ties and zeros:
#' Of classes with equal support, the one with the larger `"sum"` is predicted, then the one with
#' more training rows, and then the one that came first in them. If every class has a product of 0,
#' those with the least weight of zeros compete on their other factors. If every class has a minimum
#' or median of 0, the row is joined by `"sum"`.
#'
#' @param classifier A classifier, such as [clf_knn()] or [clf_custom()], or its name.
#' @param rule A string: `"majority"`, `"sum"`, `"product"`, `"maximum"`, `"minimum"` or `"median"`.
#' @return A classifier for [fit_classifier()] or [evaluate_methods()], where its label is like
#'   `"majority of knn"`. Methods that judge one set of features at a time, such as [sel_wrapper()]
#'   and [keep_cv()], refuse it.
#' @references Kittler J, Hatef M, Duin RPW, Matas J (1998). On combining classifiers. *IEEE
#'   Transactions on Pattern Analysis and Machine Intelligence* 20, 226-239.
#' @family classifiers
#' @examples
#' filters <- ensemble(c("cfs", "consistency", "interact", "info_gain", "relieff"))
#' set.seed(1)
#' study <- evaluate_methods(
#'   as_dataset(mtcars, "am"),
#'   methods = list(all = sel_all(), filters = filters),
#'   classifiers = list("knn", clf_vote("knn"), clf_vote("knn", "product")),
#'   keep = 3,
#'   resampling = split_cv(4)
#' )
#' summary(study)
#' @export
clf_vote <- function(classifier, rule = "majority") {
  if (missing(classifier)) {
    fail("argument", '`classifier` is missing: name what members train, as in `clf_vote("knn")`.')
  }
  new_spec(
    "classifier", "vote",
    classifier = as_spec(classifier, "classifier"),
    rule = check_choice(rule, vote_rules)
  )
}

vote_rules <- c("majority", "sum", "product", "maximum", "minimum", "median")

#' Apply the shorthand `vote`
#'
#' @param classifier A classifier.
#' @param vote The value of an argument: a rule, or `NULL`.
#' @noRd
with_vote <- function(classifier, vote) {
  if (is.null(vote)) {
    return(classifier)
  }
  if (is_vote(classifier)) {
    fail("argument", "`vote` is short for `clf_vote()`; give one or the other.")
  }
  clf_vote(classifier, check_choice(vote, vote_rules))
}

#' @param classifier A classifier, or `NULL`.
#' @noRd
is_vote <- function(classifier) {
  inherits(classifier, "featsemble_classifier") && classifier$name == "vote"
}

#' The classifier that each model is trained with
#'
#' @inheritParams with_vote
#' @noRd
base_classifier <- function(classifier) {
  if (is_vote(classifier)) classifier$classifier else classifier
}

#' What to call a specification that the user has not named
#'
#' @param spec A specification.
#' @noRd
spec_label <- function(spec) {
  if (is_vote(spec)) paste(spec$rule, "of", spec$classifier$name) else spec$name
}

#' Refuse a vote as the setting of another specification
#'
#' @inheritParams is_vote
#' @param constructor A string: the function that was given it.
#' @noRd
check_no_vote <- function(classifier, constructor) {
  if (is_vote(classifier)) {
    fail("argument", c(
      "`{constructor}()` trains on one set of features at a time, so it has no members to vote.",
      i = "Give it a plain classifier; `clf_vote()` is for `fit_classifier()` and studies."
    ))
  }
}

#' @inheritParams with_vote
#' @param method A selector.
#' @noRd
check_voters <- function(classifier, method) {
  if (is_vote(classifier) && !is_ensemble(method)) {
    fail("argument", c(
      "A vote needs an ensemble's members, but `method` is `sel_{method$name}()`.",
      i = "Make `method` an `ensemble()`, or train one model without a vote."
    ))
  }
}

#' Find the models that an ensemble's members need
#'
#' @param problem A list from [prepare_problem()].
#' @param selection The ensemble's fit.
#' @param seed The number that it was fitted with.
#' @param threads A whole number, or `NULL`.
#' @return A list of each model's `columns` and `weights`, and each member's `model_of`, by name.
#' @noRd
form_committee <- function(problem, selection, seed, threads) {
  run <- start_run(problem, threads, "Selecting features")
  committee <- cpp_committee(problem, selection, seed, custom_callers(problem), run)
  names(committee$model_of) <- member_names(selection)
  committee
}

#' @param model A model with a committee.
#' @param answers A list from [classify_each()].
#' @inheritParams form_committee
#' @return One answer.
#' @noRd
join_answers <- function(model, answers, threads) {
  problem <- problem_to_classify(matrix(0, 1, 0), model$levels)
  classes <- training_classes(model)
  cpp_join(
    problem, answers, model$classifier$rule, model$committee$weights, classes$level, classes$rows,
    start_run(problem, threads, "Voting")
  )
}

#' @inheritParams join_answers
#' @return A character vector of lines.
#' @noRd
vote_lines <- function(model) {
  text <- sprintf(
    "%s of %s, with %s on %s in all",
    model$classifier$rule,
    count_of(length(model$committee$model_of), "member"),
    count_of(length(model$committee$trained), "distinct model"),
    count_of(ncol(model$prototype), "feature")
  )
  strwrap(text, width = 80, initial = "Vote:   ", prefix = "        ")
}
