#pragma once

#include "lint/recipe/recipe.h"

/// What a recipe's code means to other packages, put as facts so that nobody else reads that code.
namespace spacklint {

namespace python {
class Class;
}

Externality externality_of(const python::Class& cls);

/// The recipe must have been evaluated.
Exports exports_of(const Recipe& recipe);

}  // namespace spacklint
