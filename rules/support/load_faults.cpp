#include "rules/support/load_faults.h"

#include <fmt/format.h>

#include "lint/recipe/load/load_check.h"

namespace spacklint {

LoadFaults::LoadFaults(Subject& subject)
    : all(find_load_faults(subject.recipe, subject.free_names())) {
  std::erase_if(all, [&](const LoadFault& fault) {
    // A Spack newer than all known releases may accept what none of them does. That allowance is
    // not made for a mistake with a known correction, nor for an undefined name, where the check of
    // names has already made it.
    api::Target target = subject.recipe.target;
    if (fault.kind == LoadFault::Kind::Name || !fault.help.empty()) target.is_newer = false;
    return target.failing(fault.working) == 0;
  });
}

Finding& report_fault(Subject& subject, const LoadFault& fault) {
  Finding& finding = subject.report(fault.place, fault.message, fault.help);
  // The identity leaves out the failing releases, so that a baseline still matches when other
  // releases are targeted.
  finding.identity = fault.identity.empty() ? fault.message : fault.identity;
  finding.cause = fmt::format("{} {}", subject.recipe.name, finding.identity);
  if (fault.working != 0) {
    finding.message +=
        fmt::format(" (in {})", api::describe(subject.recipe.target.failing(fault.working)));
  }
  if (fault.effect == LoadFault::Effect::StopsLoading)
    finding.details.emplace_back("fails", "loading");
  relate(finding, fault.related, fault.relation);
  for (const auto& [place, text] : fault.fix)
    subject.offer_fix(finding, Applicability::Safe, place, text);
  return finding;
}

void report_faults(Subject& subject, LoadFault::Kind kind) {
  for (const LoadFault& fault : subject.shared<LoadFaults>().all) {
    if (fault.kind == kind) report_fault(subject, fault);
  }
}

}  // namespace spacklint
