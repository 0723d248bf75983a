#include "rules/rule.h"
#include "rules/support/locked_roots.h"
#include "rules/support/site_faults.h"

namespace spacklint::rules::stale_lock {
namespace {

constexpr std::string_view kAdvice = "run `spack concretize` to bring spack.lock up to date";

void check(SiteSubject& subject) {
  const ConcreteGraph* locked = subject.lockfile().graph();
  if (locked == nullptr) return;
  const RootMatches matches(subject, *locked);
  const auto report = [&](Place place, std::string message, std::string identity) {
    subject.allow_same_place();
    Finding& finding = subject.report(place, std::move(message), std::string(kAdvice));
    finding.identity = std::move(identity);
    finding.cause = subject.configuration.lockfile_path();
  };
  std::vector<const config::Root*> added;
  for (const auto& [root, former] : matches.unlocked) {
    if (former == nullptr) {
      added.push_back(root);
      continue;
    }
    report(place_of(*root),
           fmt::format("spack.lock has {}, which was concretized for '{}' and not for '{}'",
                       locked->nodes[former->node].label(), former->request, root->to_string()),
           root->to_string());
  }
  // A lockfile that lacks many roots is just out of date, so it gets one finding, and not one for
  // each root.
  constexpr std::size_t kMostApart = 5;
  const bool are_many = added.size() > kMostApart;
  for (const config::Root* root : std::span(added).first(are_many ? 1 : added.size())) {
    report(place_of(*root),
           fmt::format("the root '{}' is not in spack.lock{}", root->to_string(),
                       are_many ? fmt::format(", nor are {} other roots", added.size() - 1) : ""),
           root->to_string());
  }
  std::vector<std::string_view> dropped;
  for (std::size_t i = 0; i < locked->roots.size(); ++i) {
    if (matches.wanted_by[i] == nullptr) dropped.emplace_back(locked->roots[i].request);
  }
  if (dropped.empty() || !matches.knows_all_roots) return;
  report(place_of_specs(subject),
         fmt::format("spack.lock has {} that this environment no longer asks for: {}",
                     count_of(dropped.size(), "root"), some_of(dropped)),
         std::string(dropped.front()));
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "stale-lock",
             .topic = kConfigTopic,
             .severity = Severity::Warning,
             .reads_lockfile = true,
             .summary = "Roots of an environment that its `spack.lock` does not match",
             .explanation = R"(
A root is not in the lockfile, the locked spec does not satisfy it, or the lockfile has a root that the
environment has dropped. What is deployed from the lockfile is then not what `spack.yaml` says. A root that
was reworded, and that the locked spec still satisfies, is not reported.)"},
    .check = check};

}  // namespace spacklint::rules::stale_lock
