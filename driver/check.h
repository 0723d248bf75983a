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
};

/// Runs the selected rules on the targets, on the workspace's threads. With a cache, the workspace
/// must read its files; Checker sees to that.
CheckResult check_targets(const Workspace& workspace, const std::vector<RecipeRef>& targets,
                          const Selection& selection, ResultCache* cache = nullptr);

}  // namespace spacklint
