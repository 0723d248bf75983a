#include "fetchcheck/evidence.h"

#include <fmt/format.h>

#include <algorithm>
#include "lint/base/strings.h"
#include "lint/report/not_checked.h"

namespace spacklint::fetch {

const Response& CheckedSource::telling_response() const {
  const auto found = std::ranges::find_if_not(responses, &Response::dead);
  return found == responses.end() ? responses.front() : *found;
}

std::string_view CheckedSource::doubt() const {
  return source->problem.empty() ? to_string(telling_response().status) : "not understood";
}

void PassedOver::report(std::string_view noun, std::string_view outcome, Evidence& evidence) const {
  Tally counts;
  for (const auto& [key, sources] : sources_) {
    const auto& [recipe, reason] = key;
    std::vector<std::string_view> labels;
    for (const Source* source : sources) {
      labels.emplace_back(source->label);
      counts.add(reason);
    }
    evidence.notes.push_back(not_checked(recipe->name, Location::of(sources.front()->place),
                                         fmt::format("{} {} not checked: {}", some_of(labels),
                                                     labels.size() == 1 ? "was" : "were", reason)));
  }
  counts.summarize(noun, outcome, evidence);
}

std::size_t Tally::total() const {
  std::size_t sum = 0;
  for (const auto& [reason, count] : counts_) sum += count;
  return sum;
}

void Tally::summarize(std::string_view noun, std::string_view outcome, Evidence& evidence) const {
  if (counts_.empty()) return;
  std::vector<std::pair<std::string, std::size_t>> rows(counts_.begin(), counts_.end());
  std::stable_sort(rows.begin(), rows.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  evidence.summary.push_back(
      fmt::format("{} {} {}:", count_of(total(), noun), total() == 1 ? "was" : "were", outcome));
  for (const auto& [reason, count] : rows) {
    evidence.summary.push_back(fmt::format("{:>7} {}", count, reason));
  }
}

}  // namespace spacklint::fetch
