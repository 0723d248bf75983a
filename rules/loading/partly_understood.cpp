#include "lint/recipe/load_fault.h"
#include "rules/rule.h"

namespace spacklint::rules::partly_understood {
namespace {

void check(Subject& subject) {
  for (const Doubt* doubt : subject.recipe.doubts) {
    Finding& finding = subject.report(doubt->place, doubt->reason);
    if (doubt->place.file != subject.recipe.file)
      relate(finding, doubt->place, "inherited from here");
  }
}

}  // namespace

extern const Rule rule = {{.name = "partly-understood",
                           .topic = "loading",
                           .severity = Severity::Note,
                           .on_by_default = false,
                           .summary = "Code that spacklint could not follow",
                           .explanation = R"(
The recipe may declare more than spacklint sees, so rules that need all its versions, variants or
dependencies stay silent. This is no fault of the recipe's: select the rule to see each line that
spacklint could not follow.)",
                           .wrong = R"(depends_on(open("/etc/site-mpi").read()))",
                           .right = R"(depends_on("mpi"))"},
                          check};

}  // namespace spacklint::rules::partly_understood
