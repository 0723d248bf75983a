#include "rules/rule.h"
#include "rules/support/site_faults.h"

namespace spacklint::rules::conflicting_roots {
namespace {

void check(SiteSubject& subject) {
  for (const solve::SiteFaults::Fault& clash : subject.site_faults().clashes) {
    const config::Root& last = *clash.roots.back();
    std::vector<std::string> others;
    for (const config::Root* root : std::span(clash.roots).first(clash.roots.size() - 1))
      others.push_back(root->to_string());
    Finding& finding = subject.report(
        place_of(last),
        fmt::format("{} cannot be unified with {}", last.to_string(), some_of(others)),
        "`unify: when_possible` lets them differ");
    finding.cause = subject.configuration.first_path();
    if (subject.configuration.values({"concretizer", "unify"}).empty())
      finding.help.insert(0, "Spack unifies the roots by default, and ");
    for (const config::Root* root : clash.roots) {
      if (place_of(*root) != place_of(last)) relate(finding, place_of(*root), "this is a root too");
    }
    add_proof(subject, finding, clash.proof);
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "conflicting-roots",
             .topic = kConfigTopic,
             .summary = "Roots that can each be concretized, but not together",
             .explanation = R"(
Under `unify: true`, the default since Spack 0.19, the roots share one build of each package that
they link or run. Roots under a `when` are left out. The finding is a warning if a deprecated
version, an installed compiler, or an external or a setting in a scope that spacklint has not read
might resolve the conflict.)",
             .wrong = R"(
specs:
- zlib@1.3
- python ^zlib@1.2)",
             .right = R"(
specs:
- zlib@1.2
- python ^zlib@1.2)"},
    .check = check};

}  // namespace spacklint::rules::conflicting_roots
