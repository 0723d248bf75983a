#include "rules/rule.h"
#include "rules/support/site_faults.h"

namespace spacklint::rules::impossible_root {
namespace {

void check(SiteSubject& subject) {
  for (const solve::SiteFaults::Fault& fault : subject.site_faults().impossible) {
    if (lack_of_external(fault.proof) != nullptr) continue;
    const config::Root& root = *fault.roots.front();
    subject.allow_same_place();
    Finding& finding =
        subject.report(place_of(root), fmt::format("{} cannot be concretized", name_roots(fault)));
    finding.identity = root.to_string();
    add_proof(subject, finding, fault.proof);
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "impossible-root",
             .topic = kConfigTopic,
             .summary = "A root that cannot be concretized under its environment",
             .explanation = R"(
The related lines, of YAML and of recipes, are the proof. Roots that fail for one reason are
reported once. The finding is a warning if a deprecated version, an installed compiler, or an
external or a setting in a scope that spacklint has not read might make the root possible.)",
             .wrong = R"(
specs:
- zlib@1.3
packages:
  zlib: {require: "@1.2"})",
             .right = R"(
specs:
- zlib@1.3
packages:
  zlib: {require: "@1.2:"})"},
    .check = check};

}  // namespace spacklint::rules::impossible_root
