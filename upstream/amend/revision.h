#pragma once

#include <deque>
#include <string>
#include <vector>

#include "lint/repo/loader.h"
#include "lint/repo/workspace.h"
#include "upstream/amend/release_change.h"

namespace spacklint::upstream {

/// A recipe while one version is added to it. Each edit is evaluated, and is kept only if the one
/// diff proves that every other numbered version means what it did.
class Revision {
 public:
  Revision(const Workspace& workspace, const RecipeRef& target, Version version)
      : workspace_(workspace), target_(target), version_(std::move(version)) {}

  /// The recipe with the edits so far. Earlier states stay valid.
  const Recipe& recipe() const {
    return drafts_.empty() ? workspace_.load(target_) : drafts_.back().recipe;
  }
  /// Null until it has been added.
  const VersionDirective* version() const;

  /// Starts again from the recipe as it was, and adds the version's line. Throws Error if it
  /// cannot.
  void add_version(const VersionDirective& model, const VersionLine& line);
  /// Makes what it can of the amendments, and returns whether that changed the recipe. One that
  /// overlaps another is left to be asked for again.
  bool amend(std::vector<Amendment> asked);

  /// Those that were made, and without edits those that a person has to make.
  std::vector<Amendment> amendments;

 private:
  /// Evaluates the recipe `from` with the edits, and keeps the result if it is sound.
  bool try_edits(const Recipe& from, const std::vector<const Fix*>& fixes, bool adds_a_language);

  const Workspace& workspace_;
  const RecipeRef& target_;
  const Version version_;
  std::deque<Loader::Draft> drafts_;
};

}  // namespace spacklint::upstream
