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

  /// The paths of its recipes, sorted.
  std::vector<std::string> recipes() const;
};

/// A reason to think that the builtin repository in use is of another era than the site's Spack.
struct EraSign {
  /// A clause, such as "config.yaml names Spack 0.22". It is empty for a mere suspicion, which only
  /// the findings of the site's recipes can confirm.
  std::string evidence;
  /// The site's Spack, as in "Spack 0.x".
  std::string spack;
  bool builtin_is_newer = true;
  /// The file that tells it was written for this very repository.
  bool is_certain = false;
};

/// `stated` are the releases that the user gave, if any.
std::optional<EraSign> sign_of_other_era(const FileTree& files, const Site& site,
                                         api::Releases stated);

/// The dependencies that no repository at hand has, each with the paths of the recipes that name
/// it.
using AbsentPackages = std::map<std::string, std::vector<std::string>, std::less<>>;
AbsentPackages absent_dependencies(const Site& site);

/// Whether several of its recipes derive from a class of this name, which is then no slip.
bool is_usual_base(const Site& site, std::string_view name);

/// A clause that names a repository which the site imports from or its checkout names, and which is
/// not at hand. Empty if there is none. `skipped` folders are not searched.
std::string named_companion(Workspace& workspace, const Site& site, const PathTest& skipped,
                            bool uses_host);

}  // namespace spacklint
