#pragma once

#include <deque>
#include <string>
#include <vector>

#include "lint/repo/loader.h"
#include "lint/repo/workspace.h"
#include "upstream/amend/release_change.h"

namespace spacklint::upstream {

/// A recipe while one version is being added to it. Each edit is evaluated, and is kept only if a
/// diff of the facts shows that no other numbered version has changed.
class Revision {
 public:
  Revision(const Workspace& workspace, const RecipeRef& target, Version version)
      : workspace_(workspace), target_(target), version_(std::move(version)) {}

  /// The recipe with the edits made so far. References to earlier states stay valid.
  const Recipe& recipe() const {
    return drafts_.empty() ? workspace_.load(target_) : drafts_.back().recipe;
  }
  /// The directive of the new version; null until it has been added.
  const VersionDirective* version() const;

  /// Starts again from the recipe as it was, and adds the version's line. Throws Error if it
  /// cannot.
  void add_version(const VersionDirective& model, const VersionLine& line);
  /// Applies as many of the amendments as it can, and returns whether the recipe changed. An
  /// amendment that overlaps another is skipped, and has to be passed again in a later call.
  bool amend(std::vector<Amendment> asked);

  /// The amendments so far. Those with edits were made, and those without are left for a person.
  std::vector<Amendment> amendments;

 private:
  /// Evaluates the recipe `from` with the edits. Keeps the result and returns true if it still
  /// loads, and no other numbered version has changed. With `adds_a_language`, other versions may
  /// gain a language.
  bool try_edits(const Recipe& from, const std::vector<const Fix*>& fixes, bool adds_a_language);

  const Workspace& workspace_;
  const RecipeRef& target_;
  const Version version_;
  std::deque<Loader::Draft> drafts_;
};

}  // namespace spacklint::upstream
