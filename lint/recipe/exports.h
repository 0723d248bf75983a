#pragma once

#include "lint/recipe/recipe.h"

/// Extracts the facts that other packages need from a recipe's code, so that their checks need not
/// read that code.
namespace spacklint {

namespace python {
class Class;
}

Externality externality_of(const python::Class& cls);

/// Collects the recipe's `Exports`. The recipe must have been evaluated.
Exports exports_of(const Recipe& recipe);

}  // namespace spacklint
