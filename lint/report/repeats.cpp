#include "lint/report/repeats.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "lint/base/strings.h"

namespace spacklint {

std::vector<Finding> fold_repeats(std::vector<Finding>& findings,
                                  const std::function<bool(const Finding&)>& may_fold) {
  constexpr std::size_t kFewest = 3;
  std::map<std::tuple<std::string_view, Severity, std::string_view>, std::vector<std::size_t>>
      by_cause;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const Finding& each = findings[i];
    if (!each.cause.empty() && !each.fix && each.gap == Gap::None && may_fold(each))
      by_cause[{each.rule, each.severity, each.cause}].push_back(i);
  }
  std::vector<bool> is_repeat(findings.size());
  for (const auto& [cause, members] : by_cause) {
    if (members.size() < kFewest) continue;
    Finding& first = findings[members.front()];
    std::set<std::string_view> files = {first.location.path};
    for (const std::size_t i : std::span(members).subspan(1)) {
      is_repeat[i] = true;
      files.insert(findings[i].location.path);
      first.related.push_back({findings[i].location, findings[i].message});
    }
    first.message +=
        fmt::format(" (the first of {} such findings{})", members.size(),
                    files.size() > 1 ? fmt::format(", in {}", count_of(files.size(), "file")) : "");
  }
  std::vector<Finding> kept;
  std::vector<Finding> repeats;
  for (std::size_t i = 0; i < findings.size(); ++i)
    (is_repeat[i] ? repeats : kept).push_back(std::move(findings[i]));
  findings = std::move(kept);
  return repeats;
}

}  // namespace spacklint
