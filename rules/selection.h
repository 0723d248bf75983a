#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <functional>
#include <optional>
#include "lint/report/finding.h"

namespace spacklint {

/// Which rules run, and where.
struct Selection {
  using Names = std::set<std::string, std::less<>>;

  /// Rules that are off in the paths that match `pattern`.
  struct PathIgnore {
    std::string pattern;
    Names rules;
  };

  /// The names of all rules of all commands, whether they are enabled or not.
  Names known;
  Names enabled;
  std::vector<PathIgnore> path_ignores;
  /// Patterns for the paths that are not checked.
  std::vector<std::string> excluded;
  /// Folders that hold other people's repositories. They are not checked.
  std::vector<std::string> foreign_folders;
  /// The severities that the user has set, by the rule's name. They override the rules' own.
  std::map<std::string, Severity, std::less<>> severities;
  /// If set, the topic `review` runs only in these files, which are sorted.
  std::optional<std::vector<std::string>> reviewed;
  /// The folder to which the path patterns are relative.
  std::string root;

  bool runs(std::string_view rule, const std::string& path) const;
  /// Whether the rule is off in this path, though it may be on elsewhere.
  bool ignores(std::string_view rule, const std::string& path) const;
  bool excludes(const std::string& path) const;
  /// Returns `excludes` as a function object, which may outlive this selection.
  std::function<bool(const std::string&)> exclusion_test() const;
  /// Gives each finding the severity that `severities` has for its rule, if there is one.
  void grade(std::vector<Finding>& findings) const;
  void grade(Finding& finding) const;

 private:
  bool matches(const std::string& pattern, const std::string& path) const;
};

}  // namespace spacklint
