#pragma once

#include <map>

#include "lint/repo/recipe_view.h"

/// Finds the versions whose findings a change can alter. `source --since` checks only those, before
/// and after the change. So everything that a rule in rules/source reads from recipes must be
/// compared here.
namespace spacklint::upstream {

/// How a change touches a version, from the most direct way to the least.
enum class Touch : std::uint8_t {
  /// The version is new, or its dependencies, variants, patches or licences have changed. For the
  /// preferred version, any edit that would be `ByItsRecipe` counts too.
  Directly,
  /// Something else in the recipe has changed for this version, such as a conflict or the options
  /// that a method passes.
  ByItsRecipe,
  /// A package that this version depends on has changed.
  ByADependency,
  /// A package name, or an alias such as its `pypi` name, was added or removed. That may change
  /// which package matches a need of the sources.
  ByTheNames,
  NotAtAll,
};

/// The versions that the edits to a recipe, its patch files and its base classes touch.
std::map<const VersionDirective*, Touch> touched_versions(const RecipeView& before,
                                                          const RecipeView& after);
/// The recipe's version with the same name and download; null if it has none.
const VersionDirective* same_version_in(const Recipe& recipe, const VersionDirective& version);

/// Tells how a change to other packages touches the recipes of one index.
class OtherPackages {
 public:
  OtherPackages(const Index& before, const Index& after);

  /// How the changes to other packages affect a recipe, whose outline before the change is
  /// `former`.
  Touch touch(const Outline& former);

 private:
  /// The kinds of `Fact` in which a package differs. For a virtual, its providers count.
  unsigned changes_in(std::string_view name);

  const Index& before_;
  const Index& after_;
  bool names_differ_;
  std::map<std::string_view, unsigned> changes_;
};

}  // namespace spacklint::upstream
