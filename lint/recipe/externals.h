#pragma once

#include "lint/recipe/recipe.h"

namespace spacklint {

namespace python {
class Class;
}

Externality externality_of(const python::Class& cls);

/// Whether the package can only be used as an external: its `install` or its `fetcher` raises.
bool is_external_only(const Recipe& recipe);

/// Whether its recipe says so, by that or by `skip_version_audit`.
bool is_meant_as_external(const Recipe& recipe);

/// Whether it may well be used at versions that are not among `recipe.versions`.
bool expects_other_versions(const Recipe& recipe);

}  // namespace spacklint
