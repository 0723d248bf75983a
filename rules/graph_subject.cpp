#include "rules/graph_subject.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "lint/base/strings.h"

namespace spacklint {

std::string describe_claims(const audit::Fault& fault) {
  const audit::Claim& first = fault.claims[0];
  std::string text =
      fault.package->name +
      (first.release != nullptr ? fmt::format("@{}", first.release->text) : first.suffix());
  if (first.is_whole()) return text;
  const auto values = static_cast<std::size_t>(
      std::count_if(fault.claims.begin() + 1, fault.claims.end(),
                    [](const audit::Claim& claim) { return claim.variant != nullptr; }));
  if (const std::size_t versions = fault.claims.size() - 1 - values; versions > 0)
    text += " and " + count_of(versions, "more version");
  if (values > 0) text += " and " + count_of(values, "more variant value");
  return text;
}

Finding& report_graph_fault(GraphSubject& subject, const audit::Fault& fault,
                            std::string_view outcome, std::string reason) {
  const solve::Step* shown = fault.step ? &fault.proof[*fault.step] : nullptr;
  if (reason.empty() && shown != nullptr) reason = shown->text;
  std::string message =
      fmt::format("{}{} {}", fault.is_by_change ? "with the changed recipes, " : "",
                  describe_claims(fault), outcome);
  if (!fault.dependents.empty()) {
    message +=
        fmt::format(", which breaks builds of {} ({})",
                    count_of(fault.dependents.size(), "other package"), some_of(fault.dependents));
  }
  if (!reason.empty()) message += ": " + reason;

  subject.allow_same_place();
  Finding& finding = subject.report(fault.place, std::move(message));
  std::vector<std::string_view> without_line;
  for (const solve::Step& step : fault.proof) {
    if (!step.place) without_line.emplace_back(step.text);
    if (&step != shown) relate(finding, step.place, step.text);
  }
  finding.help = fmt::format("{}", fmt::join(without_line, "; "));
  // The identity depends only on the cause, so that a baseline still matches when more versions or
  // dependents are affected.
  finding.identity = shown != nullptr ? shown->key() : fault.package->name;
  finding.details = {{"witness", fault.package->name + fault.claims[0].suffix()},
                     {"dependents", std::to_string(fault.dependents.size())}};
  if (fault.claims.size() > 1) {
    std::vector<std::string> affected;
    affected.reserve(fault.claims.size());
    for (const audit::Claim& claim : fault.claims)
      affected.push_back(fault.package->name + claim.suffix());
    finding.details.emplace_back("affected", fmt::format("{}", fmt::join(affected, ", ")));
  }
  return finding;
}

}  // namespace spacklint
