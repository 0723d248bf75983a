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

  /// Every rule of every command.
  Names known;
  Names enabled;
  std::vector<PathIgnore> path_ignores;
  /// Patterns for recipes that are not looked at.
  std::vector<std::string> excluded;
  /// Folders that hold other people's repositories, which are not looked at either.
  std::vector<std::string> foreign_folders;
  /// The severities that take the place of some rules' own.
  std::map<std::string, Severity, std::less<>> severities;
  /// If set, the topic `review` runs only in these files, which are sorted.
  std::optional<std::vector<std::string>> reviewed;
  /// The folder from which patterns count.
  std::string root;

  bool runs(std::string_view rule, const std::string& path) const;
  /// Whether the rule is off in this path, though it may be on elsewhere.
  bool ignores(std::string_view rule, const std::string& path) const;
  bool excludes(const std::string& path) const;
  /// The same as a function, which may outlive this object.
  std::function<bool(const std::string&)> exclusion_test() const;
  /// Gives the findings those `severities`.
  void grade(std::vector<Finding>& findings) const;
  void grade(Finding& finding) const;

 private:
  bool matches(const std::string& pattern, const std::string& path) const;
};

}  // namespace spacklint
