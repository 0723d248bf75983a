#pragma once

#include <string>
#include <vector>

#include "lint/repo/workspace.h"
#include "lint/report/finding.h"

/// The "account" is the list of what a command was asked to check and did not check. Its entries
/// are findings of the rule `not-checked`, so that each output format shows them.
namespace spacklint {

/// What a command was asked to judge.
struct Assignment {
  /// The paths to check, as the user gave them.
  std::vector<std::string> paths;
  /// The files that a change touches, sorted; null if the run is about all that is at `paths`.
  const std::vector<std::string>* changed = nullptr;
  /// Whether the command can say nothing of a recipe that does not load. This is false for `check`,
  /// which reports such a recipe as an ordinary finding.
  bool needs_loaded_recipes = true;

  /// Whether the run is about something at or below the absolute `path`.
  bool concerns(const std::string& path) const;
};

/// Adds a `not-checked` finding for each thing at the assignment's paths that was left out of
/// `targets`, and for each recipe that the user named and that could not be read.
void account_for_paths(Workspace& workspace, const Assignment& assignment,
                       const std::vector<RecipeRef>& targets, std::vector<Finding>& findings);

/// The note that the file at `path` names packages which only the missing builtin repository could
/// have.
Finding builtin_note(std::string package, std::string path);
bool is_builtin_note(const Finding& finding);

/// Returns a `not-checked` note for each module that the recipe imports from a repository that was
/// not given.
std::vector<Finding> missing_import_notes(const Recipe& recipe);

/// Merges the `not-checked` notes that share an identity into the first, whose message then counts
/// the other files. Notes share an identity if one cause, such as a missing repository, affects
/// many files.
void merge_shared_causes(std::vector<Finding>& findings);

}  // namespace spacklint
