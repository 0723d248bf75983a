#include "rules/rule.h"
#include "rules/support/site_faults.h"

namespace spacklint::rules::missing_external {
namespace {

void check(SiteSubject& subject) {
  for (const solve::SiteFaults::Fault& fault : subject.site_faults().impossible) {
    const solve::Step* lack = lack_of_external(fault.proof);
    if (lack == nullptr) continue;
    Finding& finding = subject.report(
        lack->place, fmt::format("{}, but {} needs it", lack->text, name_roots(fault)));
    finding.identity = lack->package;
    relate(finding, place_of(*fault.roots.front()), "this is the root");
    add_proof(subject, finding, fault.proof);
    // A virtual's ban has such a step for each provider.
    std::erase_if(finding.related, [&](const Related& each) {
      return each.location.path == finding.location.path &&
             each.location.bytes == finding.location.bytes;
    });
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "missing-external",
             .topic = kConfigTopic,
             .summary = "`buildable: false`, with nothing to use, on a package that a root needs",
             .explanation = R"(
It is a warning unless a `::` shuts out the host's scopes, which might have an external. To ban a
package that no root needs is no fault.)",
             .wrong = R"(
specs: [cmake]
packages:
  cmake:
    buildable: false)",
             .right = R"(
specs: [cmake]
packages:
  cmake:
    buildable: false
    externals:
    - {spec: cmake@3.25.1, prefix: /usr})"},
    .check = check};

}  // namespace spacklint::rules::missing_external
