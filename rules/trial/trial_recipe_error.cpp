#include "rules/trial_subject.h"

namespace spacklint::rules::trial_recipe_error {
namespace {

void check(TrialSubject& subject) {
  if (subject.failed_itself(trial::Outcome::RecipeError))
    subject.report().help =
        "`spacklint check` finds most such errors. A recipe that Spack cannot load also stops the "
        "trials of the packages that may depend on it.";
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "trial-recipe-error",
             .topic = "trial",
             .summary = "A recipe raises an exception while Spack loads it or solves with it",
             .explanation = R"(
Spack imports every recipe of a repository to index it, so the broken one need not be the package
under trial, nor a dependency. The finding points at the line that raised.)"},
    .check = check};

}  // namespace spacklint::rules::trial_recipe_error
