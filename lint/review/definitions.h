#pragma once

#include <map>
#include <string>

#include "lint/recipe/recipe.h"

namespace spacklint::review {

/// The code of a name, without its comments, docstring, layout and kind of quotes.
struct Definition {
  std::string code;
  Place place;
  /// For a callback, the decorator that names its phase. Spack runs those of one phase in order.
  std::string phase{};
  /// That it comes or goes shows in the directives, or in the code that uses it.
  bool only_an_edit_counts = false;
};

/// What a recipe's file says beside its facts, by a phrase such as "the method install".
std::map<std::string, Definition> definitions_in(const Recipe& recipe);

}  // namespace spacklint::review
