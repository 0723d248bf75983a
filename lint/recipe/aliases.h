#pragma once

#include <string>
#include <string_view>

#include "lint/base/name_list.h"
#include "lint/recipe/recipe.h"

namespace spacklint {

/// Returns the normalised key for a name that a package has outside Spack. `kind` is `pypi`,
/// `cran`, `libraries` or `executables`. The key ignores case, the kind of separator, and a
/// library's `lib` prefix.
std::string alias_of(std::string_view kind, std::string_view name);

/// The known strings of a list that the package's class has as an attribute.
std::vector<const Text*> listed_strings(const Recipe& recipe, std::string_view attribute);
/// False if the package's class says `has_code = False`.
bool has_code(const Recipe& recipe);

/// The `alias_of` keys for the `pypi`, `cran`, `bioc`, `libraries` and `executables` attributes of
/// the package's class.
NameList aliases_of(const Recipe& recipe);

}  // namespace spacklint
