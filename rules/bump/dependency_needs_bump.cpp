#include "rules/release_subject.h"

namespace spacklint::rules::dependency_needs_bump {
namespace {

void check(BumpSubject& subject) {
  std::vector<std::string> order;
  for (const upstream::Bump* each : subject.prerequisites) {
    if (!each->version.empty())
      order.push_back(fmt::format("{} to {}", each->target.name, each->version));
  }
  for (const upstream::Prerequisite& needed : subject.bump.prerequisites) {
    const auto own =
        std::ranges::find(subject.prerequisites, needed.package,
                          [](const upstream::Bump* each) { return each->target.name; });
    const upstream::Bump* bump = own != subject.prerequisites.end() ? *own : nullptr;
    const bool is_met = bump != nullptr && !bump->text.empty() &&
                        needed.versions.contains(*Version::parse(bump->version));
    if (is_met && subject.are_prerequisites_made) continue;
    Finding& finding =
        subject.report(needed.package,
                       fmt::format("{} needs {}@{}, and the recipe of {} has no such version",
                                   subject.spec(), needed.package, needed.range, needed.package),
                       needed.location);
    finding.help =
        is_met ? fmt::format("first bump {}; --with-dependencies does that",
                             fmt::join(order, ", then "))
               : fmt::format("first add such a version to {}{}", needed.package,
                             bump != nullptr && !bump->failure.empty() ? "; " + bump->failure : "");
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "dependency-needs-bump",
             .topic = "bump",
             .severity = Severity::Error,
             .summary = "The new version needs a release of a dependency that no recipe declares",
             .explanation = R"(
Reported by `spacklint bump`, with the versions to add and their order. `--with-dependencies` adds those too, if
their recipes are in the same repository.)"},
    .check = check};

}  // namespace spacklint::rules::dependency_needs_bump
