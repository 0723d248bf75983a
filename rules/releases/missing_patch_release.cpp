#include <set>

#include "rules/release_subject.h"

namespace spacklint::rules::missing_patch_release {
namespace {

void check(ReleaseSubject& subject) {
  const fetch::Survey& survey = subject.survey;
  std::set<std::string> seen;
  for (const fetch::Published& release : survey.lacking) {
    const std::string series = prefix_of(release.version, 2);
    if (release.is_prerelease || series == release.version.text() || !seen.insert(series).second ||
        &release == survey.latest(subject.takes_prereleases))
      continue;
    std::vector<const VersionDirective*> declared = survey.recipe->ordered_versions;
    std::erase_if(declared, [&](const VersionDirective* each) {
      return !is_numbered(each->version) || prefix_of(each->version, 2) != series;
    });
    if (std::ranges::any_of(
            declared, [](const VersionDirective* each) { return !each->is_set("deprecated"); }) &&
        declared[0]->version < release.version)
      subject.report(
          release, *declared[0],
          fmt::format(
              "{} {} has been released, but the recipe's newest version of the series {} is {}",
              survey.recipe->name, release.version.text(), series, declared[0]->version.text()));
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "missing-patch-release",
             .topic = "releases",
             .severity = Severity::Note,
             .summary = "A series that the recipe supports has a newer patch release",
             .explanation = R"(
Reported by `spacklint outdated`. A series is all versions that share their first two numbers. The recipe
supports it while it declares a version of it that is not deprecated.)"},
    .check = check};

}  // namespace spacklint::rules::missing_patch_release
