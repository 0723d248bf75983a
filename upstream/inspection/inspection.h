#pragma once

#include <deque>

#include "lint/repo/recipe_view.h"
#include "lint/report/finding.h"
#include "upstream/cmake/project.h"
#include "upstream/inspection/edits.h"
#include "upstream/recipe/build_steps.h"
#include "upstream/recipe/patches.h"

namespace spacklint::upstream {

struct PatchVerdict {
  const PatchDirective* patch;
  const VersionDirective* version;
  PatchOutcome outcome;
  /// The location of `outcome.line` in the sources, if the outcome has a line.
  std::optional<Location> location;

  bool fails() const { return outcome.kind > PatchOutcome::Kind::Unknown; }
};

/// What the files of one build system say about a release's needs.
struct Build {
  std::string folder;
  /// The configurations that use this build system, each with what the files say in it. Those with
  /// the same `Settings` share one `Metadata`.
  std::vector<std::pair<const Configuration*, std::shared_ptr<const Metadata>>> configurations{};
  /// The parsed CMake project; null unless the recipe runs CMake on it.
  std::unique_ptr<cmake::Project> project{};
  /// True if Spack runs the folder's configure script, which it generates first if there is none.
  bool runs_configure = false;

  /// What the files say in the configuration that is nearest to the default.
  const Metadata& first() const { return *configurations.front().second; }
};

/// One version of a recipe together with its sources, which is the evidence that rules/source
/// judges. The recipe's patches and `filter_file` calls are applied first, and the build's files
/// are then read.
class Inspection : public RecipeView {
 public:
  /// `shown_root` is the folder under which the sources' files are shown. With `patches_only`,
  /// there are no `configurations` and no `builds`.
  Inspection(const RecipeView& view, const VersionDirective& checked,
             const std::vector<Patch>& patches, const SourceTree& tree, std::string shown_root,
             bool patches_only);
  Inspection(const Inspection&) = delete;

  const VersionDirective& version;
  const MethodUses methods;
  std::vector<Configuration> configurations;
  /// The sources after the patches of the default configuration.
  Files patched;
  /// The `patched` sources, with the edits of the `filter_file` calls that always run.
  Files files;
  DoubtfulLines doubtful;
  /// Whether each patch applies, for the patches that cover this version.
  std::vector<PatchVerdict> verdicts;
  std::vector<Build> builds;
  /// Whether the sources have a build file where the recipe looks for one. It is `Maybe` if that
  /// cannot be told, as for a build system that has no reader.
  Truth has_project = Truth::No;
  /// The `not-checked` notes on what could not be read or decided.
  std::vector<Finding> notes;

  Location locate(const Line& line) const;
  /// Notes that `what` of this version was not checked. The note stands at `place` if that is in
  /// the recipe, and else at the version.
  void pass_over(std::string_view what, std::string_view reason, Place place = {});

 private:
  void apply_patches(const std::vector<Patch>& patches);
  void apply_edits(const std::vector<Patch>& patches);
  void note_unread_files(const SourceTree& tree);
  void read_builds();

  const std::string shown_root_;
};

}  // namespace spacklint::upstream
