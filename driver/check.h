#pragma once

#include <set>
#include <string>
#include <vector>

#include "lint/repo/workspace.h"
#include "lint/report/finding.h"
#include "rules/selection.h"

namespace spacklint {

class ResultCache;

/// What a check could not see.
struct Coverage {
  /// Packages of which some facts are unknown.
  std::vector<std::string> partly_understood;
  /// Modules of repositories that were not given.
  std::set<std::string> missing_imports;
  /// Repositories that configuration names, and that are not at hand.
  std::set<std::string> absent_repositories;
  /// Environments and scopes that include what is not at hand.
  std::set<std::string> partly_known;
  /// The packages of the baseline's entries that match no finding, once for each.
  std::vector<std::string> stale_entries;
  /// Sentences about whole repositories.
  std::set<std::string> notices;
  /// Some recipe was checked without Spack's builtin repository.
  bool lacks_builtin = false;
  /// The packages, versions and variant values for which the whole graph was solved.
  std::size_t claims = 0;
  std::size_t undecided_claims = 0;

  void add(const Coverage& other);
};

struct CheckResult {
  /// Finalised.
  std::vector<Finding> findings;
  /// The packages that were checked.
  std::vector<std::string> packages;
  Coverage coverage;
  /// Those that were checked, by the names that their findings have as packages.
  std::vector<std::string> configuration_files;

  /// Leaves the findings unsorted.
  void add(CheckResult other);
};

/// Runs the selected rules on the targets, on the workspace's threads. With a cache, the workspace
/// must read its files; Checker sees to that.
CheckResult check_targets(const Workspace& workspace, const std::vector<RecipeRef>& targets,
                          const Selection& selection, ResultCache* cache = nullptr);

/// The finalised findings on another text of one recipe. Unless it `tries_fixes`, which takes
/// longer, theirs may be wrong.
std::vector<Finding> check_draft(const Workspace& workspace, const RecipeRef& target,
                                 std::string text, const Selection& selection, bool tries_fixes);

}  // namespace spacklint
