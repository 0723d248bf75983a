#pragma once

#include <string>
#include <vector>

/// The repositories that a run looks names up in, beside those that it checks.
namespace spacklint {

/// The repositories of the user's Spack that `paths` do not hold, and `given` do not replace. None
/// if those have the builtin repository, or if that Spack has none.
std::vector<std::string> further_lookups(const std::vector<std::string>& paths,
                                         const std::vector<std::string>& given);

/// The folders below `paths` that hold one of `lookups`, and are not part of the checkout around
/// them: git ignores them, or they are checkouts of their own.
std::vector<std::string> foreign_folders(const std::vector<std::string>& paths,
                                         const std::vector<std::string>& lookups);

}  // namespace spacklint
