#pragma once

#include <string>
#include <vector>

/// Finds the repositories that a run does not check, but uses to look up packages.
namespace spacklint {

/// The repositories of the user's own Spack whose namespaces neither `paths` nor `given` supply.
/// Empty if those already supply the builtin repository, or if the user's Spack lacks it.
std::vector<std::string> further_lookups(const std::vector<std::string>& paths,
                                         const std::vector<std::string>& given);

/// The folders below `paths` that hold one of `lookups`, and are not part of the checkout around
/// them: git ignores them, or they are checkouts of their own.
std::vector<std::string> foreign_folders(const std::vector<std::string>& paths,
                                         const std::vector<std::string>& lookups);

}  // namespace spacklint
