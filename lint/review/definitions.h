#pragma once

#include <map>
#include <string>

#include "lint/python/syntax.h"

namespace spacklint::review {

/// The code of a name, without its comments, docstring, layout and kind of quotes.
struct Definition {
  std::string code;
  Place place;
};

/// What a recipe's file defines beside its directives, by a phrase such as "the method install".
std::map<std::string, Definition> definitions_in(const python::SyntaxTree& tree);

}  // namespace spacklint::review
