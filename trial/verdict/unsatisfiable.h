#pragma once

#include <string_view>
#include <vector>

#include "lint/repo/index.h"

namespace spacklint::trial {

/// The directives that rule a spec out.
struct Unsatisfiable {
  /// The directives involved, starting with the one most likely to need a change.
  std::vector<const Directive*> directives;
  /// True if the recipes alone prove the spec unsatisfiable, whatever Spack's configuration is.
  bool proven = false;
};

/// Finds the directives that make `spec`, a spec of `recipe`, unsatisfiable. They come from the
/// recipes' logic if that proves it, and otherwise from what Spack's error `message` quotes.
Unsatisfiable why_unsatisfiable(const Recipe& recipe, const Index& index, const Spec& spec,
                                std::string_view message);

}  // namespace spacklint::trial
