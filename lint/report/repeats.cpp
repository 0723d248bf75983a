#include "lint/report/repeats.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "lint/base/strings.h"

namespace spacklint {
namespace {

/// Gives the first of the `members` a fix that makes the edits of all. Returns false, and changes
/// nothing, if their edits touch.
bool join_fixes(std::vector<Finding>& findings, const std::vector<std::size_t>& members) {
  Fix joined{Applicability::Safe, {}};
  for (const std::size_t i : members) {
    const std::optional<Fix>& fix = findings[i].fix;
    if (!fix) return true;
    joined.applicability = std::max(joined.applicability, fix->applicability);
    std::ranges::copy(fix->edits, std::back_inserter(joined.edits));
  }
  std::ranges::sort(joined.edits, {}, [](const Edit& edit) { return edit.location.bytes; });
  const auto touch = [](const Edit& one, const Edit& next) {
    return one.location.bytes.end >= next.location.bytes.begin;
  };
  if (std::ranges::adjacent_find(joined.edits, touch) != joined.edits.end()) return false;
  findings[members.front()].fix = std::move(joined);
  return true;
}

}  // namespace

std::vector<Finding> fold_repeats(std::vector<Finding>& findings,
                                  const std::function<bool(const Finding&)>& may_fold) {
  constexpr std::size_t kFewest = 3;
  // The last part of the key is the file that a finding's fix edits, since one fix edits one file.
  std::map<std::tuple<std::string_view, Severity, std::string_view, std::string_view>,
           std::vector<std::size_t>>
      by_cause;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const Finding& each = findings[i];
    if (each.cause.empty() || each.gap != Gap::None || !may_fold(each)) continue;
    const std::string_view edited =
        each.fix ? each.fix->edits.front().location.path : std::string_view();
    by_cause[{each.rule, each.severity, each.cause, edited}].push_back(i);
  }
  std::vector<bool> is_repeat(findings.size());
  for (const auto& [cause, members] : by_cause) {
    if (members.size() < kFewest || !join_fixes(findings, members)) continue;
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
