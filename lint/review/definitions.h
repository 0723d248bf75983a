#pragma once

#include <map>
#include <string>

#include "lint/recipe/recipe.h"

namespace spacklint::review {

/// A method, an attribute or another definition in a recipe. Its `code` leaves out comments, the
/// docstring, layout and the kind of quotes.
struct Definition {
  std::string code;
  Place place;
  /// For a `run_before` or `run_after` callback, the decorator with its phase. Spack runs the
  /// callbacks of one phase in the order of their definitions.
  std::string phase{};
  /// If true, only an edit of the definition is reported. Its addition or removal already shows in
  /// the directives, or in the code that uses it.
  bool only_an_edit_counts = false;
};

/// The code in a recipe's file that the package's facts do not describe, keyed by a phrase such as
/// "the method install".
std::map<std::string, Definition> definitions_in(const Recipe& recipe);

}  // namespace spacklint::review
