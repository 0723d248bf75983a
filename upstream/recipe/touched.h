#pragma once

#include <map>

#include "lint/repo/recipe_view.h"

/// The versions whose findings a change can alter. `source --since` reads those with both states of
/// the recipe, so all that a rule of rules/source reads of recipes has to be compared here.
namespace spacklint::upstream {

/// How a change touches a version, from the most direct way to the least.
enum class Touch : std::uint8_t {
  /// The version is new, or has other dependencies, variants, patches or licences. For the
  /// preferred version, any edit of the next kind counts too.
  Directly,
  /// Something else in its recipe differs for it, such as a conflict or a method's options.
  ByItsRecipe,
  /// A package that it depends on has changed.
  ByADependency,
  /// A name has come or gone that the sources may ask for, of a package or in its `pypi` or the
  /// like.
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

  /// `former` is the recipe before the change.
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
