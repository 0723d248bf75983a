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
  /// The account of what was not judged. It is kept apart from `findings`, since neither a baseline
  /// nor an earlier revision accepts any of it.
  std::vector<Finding> not_checked;

  /// Leaves the findings unsorted.
  void add(CheckResult other);
};

/// Runs the selected rules on the targets, which are sorted by path, on the workspace's threads. A
/// result that the workspace's store has, and that still holds, is taken from there.
CheckResult check_targets(const Workspace& workspace, const std::vector<RecipeRef>& targets,
                          const Selection& selection);

/// The finalised findings on another text of one recipe, with the notes on that file alone. Unless
/// it `tries_fixes`, which takes longer, theirs may be wrong. With `OnError::Recover`, a text that
/// has a syntax error also gets the findings that do not depend on the broken lines, without fixes.
std::vector<Finding> check_draft(const Workspace& workspace, const RecipeRef& target,
                                 std::string text, const Selection& selection, bool tries_fixes,
                                 python::OnError on_error = python::OnError::Stop);

}  // namespace spacklint
