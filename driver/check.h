#pragma once

#include <string>
#include <vector>

#include "lint/python/syntax.h"
#include "lint/repo/workspace.h"
#include "lint/report/finding.h"
#include "rules/selection.h"

namespace spacklint {

/// How much a check covered.
struct Coverage {
  /// Whether some recipe was checked without Spack's builtin repository.
  bool lacks_builtin = false;
  /// The number of packages, versions and variant values for which the whole graph was solved.
  std::size_t claims = 0;
  std::size_t undecided_claims = 0;

  void add(const Coverage& other);
};

struct CheckResult {
  /// The findings, after `finalize` has sorted them and given them fingerprints.
  std::vector<Finding> findings;
  /// The packages that were checked.
  std::vector<std::string> packages;
  Coverage coverage;
  /// The configuration files that were checked, named as in the `package` of their findings.
  std::vector<std::string> configuration_files;
  /// The modules of base classes that were checked, named as in the `package` of their findings.
  std::vector<std::string> modules;
  /// The notes on what was not checked. They are kept apart from `findings`, so that neither a
  /// baseline nor a comparison with an earlier revision removes them.
  std::vector<Finding> not_checked;

  /// Appends another result to this one, and does not sort the findings.
  void add(CheckResult other);
};

/// Runs the selected rules on the targets, which are sorted by path, on the workspace's threads.
/// Cached results that are still valid are reused.
CheckResult check_targets(const Workspace& workspace, const std::vector<RecipeRef>& targets,
                          const Selection& selection);

/// Checks `text` in place of the target's file, and returns the finalised findings with the
/// `not-checked` notes on that file. Fixes are verified only with `tries_fixes`, which takes
/// longer. With `OnError::Recover`, a text that has a syntax error also gets the findings that do
/// not depend on the broken lines, without fixes.
std::vector<Finding> check_draft(const Workspace& workspace, const RecipeRef& target,
                                 std::string text, const Selection& selection, bool tries_fixes,
                                 python::OnError on_error = python::OnError::Stop);

}  // namespace spacklint
