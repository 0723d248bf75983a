#pragma once

#include <string>
#include <vector>

#include "lint/repo/workspace.h"
#include "lint/report/finding.h"

/// The account that every command keeps of what it was asked to judge and did not. Its entries are
/// findings of the rule `not-checked`, so that each output format shows them.
namespace spacklint {

/// What a command was asked to judge.
struct Assignment {
  /// As the user gave them.
  std::vector<std::string> paths;
  /// The files that a change touches, sorted; null if the run is about all that is at `paths`.
  const std::vector<std::string>* changed = nullptr;
  /// The command can say nothing of a recipe that does not load. To `check`, that is a finding.
  bool needs_loaded_recipes = true;

  /// Whether the run is about something at or below the absolute `path`.
  bool concerns(const std::string& path) const;
};

/// Adds to `findings` what lies at the assignment's paths and is not among `targets`, or is named
/// there and could not be read.
void account_for_paths(Workspace& workspace, const Assignment& assignment,
                       const std::vector<RecipeRef>& targets, std::vector<Finding>& findings);

/// The note that the file at `path` names packages which only the missing builtin repository could
/// have.
Finding builtin_note(std::string package, std::string path);
bool is_builtin_note(const Finding& finding);

/// The note on a recipe whose imports come from a repository that was not given, for each import.
std::vector<Finding> missing_import_notes(const Recipe& recipe);

/// Keeps the first of the `not-checked` notes that share an identity, and counts the others in it.
/// That is for a cause which is the same for many files, such as a missing repository.
void merge_shared_causes(std::vector<Finding>& findings);

}  // namespace spacklint
