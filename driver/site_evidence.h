#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lint/repo/workspace.h"

/// What a site's own files say of the Spack and the repositories that it is meant for. All of it is
/// about a whole repository, whichever of its recipes are under check.
namespace spacklint {

/// A repository, and what its recipes see.
struct Site {
  const Repository& repository;
  const Index& index;

  /// The paths of the repository's recipes, sorted.
  std::vector<std::string> recipes() const;
};

/// Evidence that the builtin repository in use is for Spack 1.x and the site for 0.x, or the other
/// way round.
struct EraSign {
  /// A clause, such as "config.yaml names Spack 0.22". It is empty for a mere suspicion, which only
  /// the findings of the site's recipes can confirm.
  std::string evidence;
  /// The site's Spack, as in "Spack 0.x".
  std::string spack;
  bool builtin_is_newer = true;
  /// Whether the evidence comes from a file that was written for this very repository, and so needs
  /// no confirmation.
  bool is_certain = false;
};

/// Looks for evidence that the site and the builtin repository are for different major versions of
/// Spack. `stated` has the releases that the user gave, or 0.
std::optional<EraSign> sign_of_other_era(const FileTree& files, const Site& site,
                                         api::Releases stated);

/// The dependencies that no repository at hand has, each with the paths of the recipes that name
/// it.
using AbsentPackages = std::map<std::string, std::vector<std::string>, std::less<>>;
AbsentPackages absent_dependencies(const Site& site);

/// Whether several of the site's recipes derive from a class called `name`, which is then no typo.
bool is_usual_base(const Site& site, std::string_view name);

/// The word in capitals that stands as a statement by itself in the recipe at `path`, and in
/// several others of the site. Such a word does nothing in Python, so it marks the place where a
/// script writes the real lines. Returns "" if the recipe has none.
std::string placeholder_in(Workspace& workspace, const Site& site, const std::string& path);

/// Whether several of the site's recipes depend on the package `name`.
bool is_usual_dependency(const Site& site, std::string_view name);

/// Whether several of the site's recipes leave the default types to tools or to modules.
bool usually_omits_types(const Site& site);

/// Looks for a missing repository that the site imports from or that its checkout names. Returns a
/// clause for a message, such as "a recipe imports from x", or "" if there is none. `skipped`
/// folders are not searched.
std::string named_companion(Workspace& workspace, const Site& site, const PathTest& skipped,
                            bool uses_host);

}  // namespace spacklint
