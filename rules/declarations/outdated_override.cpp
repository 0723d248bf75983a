#include "rules/rule.h"

namespace spacklint::rules::outdated_override {
namespace {

void check(LinkSubject& subject) {
  const Recipe& own = subject.recipe;
  if (subject.repository.is_builtin()) return;
  const PackageFacts* hidden = subject.index.builtin_facts(own.name);
  if (hidden == nullptr || own.versions.empty() || !own.knows(kVersions)) return;
  // A version that is inherited from the builtin recipe does not count, since a recipe that extends
  // the builtin one hides nothing of it.
  const auto is_there = [&](const VersionDirective* version) {
    return version->site.file->path() != hidden->file->path() &&
           std::ranges::count(hidden->versions, version->version, &VersionDirective::version) > 0;
  };
  if (!std::ranges::all_of(own.versions, is_there)) return;
  Finding& finding =
      subject.report(own.class_name,
                     fmt::format("this hides the builtin {}, which has all its versions", own.name),
                     "remove it, or inherit from that one and keep only what differs");
  relate(finding, hidden->class_name, "the builtin recipe");
}

}  // namespace

extern const Rule rule = {
    {.name = "outdated-override",
     .topic = "declarations",
     .severity = Severity::Warning,
     .on_by_default = false,
     .summary = "A site's recipe that hides a builtin one with all its versions",
     .explanation = R"(
Such a copy was often made for a version that the builtin recipe has since gained, and now keeps
that recipe's fixes out. The copy may also be there for a patch or a variant, so the rule is off by
default.)"},
    check};

}  // namespace spacklint::rules::outdated_override
