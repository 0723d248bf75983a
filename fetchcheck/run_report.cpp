#include "fetchcheck/run_report.h"

#include <fmt/format.h>

#include <algorithm>

namespace spacklint::fetch {

Finding& RunReport::add(const RuleInfo& rule, const Source& source, std::string message,
                        Place place) {
  return findings.emplace_back(Finding{.rule = std::string(rule.name),
                                       .severity = rule.severity,
                                       .package = source.recipe->name,
                                       .location = Location::of(place ? place : source.place),
                                       .message = std::move(message),
                                       .identity = source.label});
}

std::size_t Tally::total() const {
  std::size_t sum = 0;
  for (const auto& [reason, count] : counts_) sum += count;
  return sum;
}

void Tally::summarize(std::string_view heading, RunReport& report) const {
  if (counts_.empty()) return;
  std::vector<std::pair<std::string, std::size_t>> rows(counts_.begin(), counts_.end());
  std::stable_sort(rows.begin(), rows.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  report.summary.push_back(fmt::format("{} {}:", total(), heading));
  for (const auto& [reason, count] : rows) {
    report.summary.push_back(fmt::format("{:>7} {}", count, reason));
  }
}

}  // namespace spacklint::fetch
