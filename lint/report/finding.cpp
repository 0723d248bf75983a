#include "lint/report/finding.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "lint/base/strings.h"

namespace spacklint {

std::string_view to_string(Severity severity) {
  if (severity == Severity::Error) return "error";
  return severity == Severity::Warning ? "warning" : "note";
}

Location Location::of(const Place& place) {
  constexpr std::size_t kLongestShownLine = 2000;
  const SourceFile& file = *place.file;
  return {file.path(), file.position(place.span.begin), file.position(place.span.end), place.span,
          std::string(file.text(file.line_at(place.span.begin)).substr(0, kLongestShownLine))};
}

Location Location::of_path(std::string path) { return {.path = std::move(path)}; }

Edit Edit::of(const Place& place, std::string text) {
  return {Location::of(place), std::move(text), place.file->hash()};
}

std::string identity_key(const Finding& finding) {
  return fmt::format("{}\n{}\n{}", finding.rule, finding.package,
                     finding.identity.empty() ? finding.message : finding.identity);
}

void sort_by_place(std::vector<Finding>& findings) {
  const auto key = [](const Finding& f) {
    return std::tie(f.location.path, f.location.bytes, f.rule, f.message);
  };
  if (!std::ranges::is_sorted(findings, {}, key)) std::ranges::stable_sort(findings, {}, key);
  findings.erase(std::unique(findings.begin(), findings.end(),
                             [&](const Finding& a, const Finding& b) { return key(a) == key(b); }),
                 findings.end());
}

void finalize(std::vector<Finding>& findings) {
  sort_by_place(findings);
  std::unordered_map<std::string, int> seen;
  for (Finding& finding : findings) {
    const std::string identity = identity_key(finding);
    const int occurrence = seen[identity]++;
    finding.fingerprint =
        fmt::format("{:016x}", stable_hash(fmt::format("{}\n{}", occurrence, identity)));
  }
}

}  // namespace spacklint
