#include "rules/release_subject.h"

namespace spacklint::rules::outdated_version {
namespace {

void check(ReleaseSubject& subject) {
  const fetch::Survey& survey = subject.survey;
  if (const fetch::Published* latest = survey.latest(subject.takes_prereleases))
    subject.report(
        *latest, *survey.newest,
        fmt::format("{} {} has been released, but the recipe's newest version is {}",
                    survey.recipe->name, latest->version.text(), survey.newest->version.text()));
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "outdated-version",
             .topic = "releases",
             .severity = Severity::Warning,
             .summary = "Upstream has a release that is newer than all of the recipe's",
             .explanation = R"(
Reported by `spacklint outdated` for the newest release that upstream lists. Pre-releases count only with
`--prereleases`, and a file that is yanked from a Python index never does.)"},
    .check = check};

}  // namespace spacklint::rules::outdated_version
