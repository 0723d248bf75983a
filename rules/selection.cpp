#include "rules/selection.h"

#include <fnmatch.h>

#include <algorithm>

#include "lint/source/path.h"

namespace spacklint {

bool Selection::matches(const std::string& pattern, const std::string& path) const {
  const std::string inside =
      is_within(path, root) ? path.substr(std::min(path.size(), join_path(root, "").size())) : path;
  const std::string bare = pattern.ends_with('/') ? pattern.substr(0, pattern.size() - 1) : pattern;
  // A pattern may match from the start of any component of the path. A pattern that matches a
  // folder matches everything below it.
  return ::fnmatch(("*/" + bare).c_str(), ("/" + inside).c_str(), FNM_LEADING_DIR) == 0;
}

bool Selection::runs(std::string_view rule, const std::string& path) const {
  return enabled.contains(rule) && !ignores(rule, path);
}

bool Selection::ignores(std::string_view rule, const std::string& path) const {
  return std::any_of(path_ignores.begin(), path_ignores.end(), [&](const PathIgnore& ignore) {
    return ignore.rules.contains(rule) && matches(ignore.pattern, path);
  });
}

bool Selection::excludes(const std::string& path) const {
  return std::ranges::any_of(excluded,
                             [&](const auto& pattern) { return matches(pattern, path); }) ||
         std::ranges::any_of(foreign_folders,
                             [&](const auto& folder) { return is_within(path, folder); });
}

std::function<bool(const std::string&)> Selection::exclusion_test() const {
  const Selection patterns{.excluded = excluded, .foreign_folders = foreign_folders, .root = root};
  return [patterns](const std::string& path) { return patterns.excludes(path); };
}

void Selection::grade(std::vector<Finding>& findings) const {
  for (Finding& finding : findings) grade(finding);
}

void Selection::grade(Finding& finding) const {
  if (const auto set = severities.find(finding.rule);
      set != severities.end() && finding.gap != Gap::Failure)
    finding.severity = set->second;
}

}  // namespace spacklint
