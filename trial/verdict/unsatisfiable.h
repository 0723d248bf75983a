#pragma once

#include <string_view>
#include <vector>

#include "lint/repo/index.h"

namespace spacklint::trial {

/// The directives that rule a spec out.
struct Unsatisfiable {
  /// The one most to blame comes first.
  std::vector<const Directive*> directives;
  /// The recipes alone show it, whatever Spack's configuration is.
  bool proven = false;
};

/// Why `spec`, of `recipe`, is unsatisfiable: from the recipes' logic, or else from the directives
/// that Spack's `message` speaks of.
Unsatisfiable why_unsatisfiable(const Recipe& recipe, const Index& index, const Spec& spec,
                                std::string_view message);

}  // namespace spacklint::trial
