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
  /// Empty until a download has matched the old digest.
  std::string sha256;
  /// With `edit.obstacle`, the summary's few words for it.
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
  /// The root of its repository.
  std::string boundary;
  std::vector<Change*> changes;
};

/// A change for each selected source that needs one.
std::vector<Change> list_changes(std::span<const Source> sources);

/// The new text of the files with changes that are ready, sorted by path. Blocks the changes that
/// share text with a digest that stays, those outside the targets' folders, and those after which a
/// recipe would declare anything else than before, checksums apart.
std::vector<Rewrite> plan_rewrites(const RecipeSet& recipes, std::span<const Source> sources,
                                   std::vector<Change>& changes);

}  // namespace spacklint::fetch
