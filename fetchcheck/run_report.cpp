#include "fetchcheck/run_report.h"

#include <fmt/format.h>

#include <algorithm>
#include "lint/base/strings.h"
#include "lint/report/not_checked.h"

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

void PassedOver::report(std::string_view heading, RunReport& report) const {
  Tally counts;
  for (const auto& [key, sources] : sources_) {
    const auto& [recipe, reason] = key;
    std::vector<std::string_view> labels;
    for (const Source* source : sources) {
      labels.emplace_back(source->label);
      counts.add(reason);
    }
    report.findings.push_back(
        not_checked(recipe->name, Location::of(sources.front()->place),
                    fmt::format("{} {} not checked: {}", some_of(labels),
                                labels.size() == 1 ? "was" : "were", reason)));
  }
  counts.summarize(heading, report);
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
