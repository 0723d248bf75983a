#pragma once

#include <map>
#include <span>

#include "fetchcheck/checksum/digest_edit.h"
#include "fetchcheck/sources/inventory.h"

namespace spacklint::fetch {

/// A checksum that is to become a sha256.
struct Change {
  const Source* source = nullptr;
  DigestEdit edit;
  /// The new digest; empty until a download has matched the old digest.
  std::string sha256;
  /// The few words under which the summary counts this change if `edit.obstacle` blocks it.
  std::string_view cause = "not editable";

  bool ready() const { return !sha256.empty() && edit.obstacle.empty(); }
  void block(std::string_view new_cause, std::string obstacle) {
    cause = new_cause;
    edit.obstacle = std::move(obstacle);
  }
};

/// One file's new text.
struct Rewrite {
  const SourceFile* file = nullptr;
  std::string text;
  /// The root of the file's repository, outside which nothing may be written.
  std::string boundary;
  std::vector<Change*> changes;
};

/// Returns a Change for each selected source whose digest is not yet a sha256.
std::vector<Change> list_changes(std::span<const Source> sources);

/// Returns the new text of each file with changes that are ready, sorted by path. It blocks a
/// change that shares text with a digest that is not migrated, that lies outside the targets'
/// folders, or that would alter anything in a recipe other than its checksums.
std::vector<Rewrite> plan_rewrites(const RecipeSet& recipes, std::span<const Source> sources,
                                   std::vector<Change>& changes);

}  // namespace spacklint::fetch
