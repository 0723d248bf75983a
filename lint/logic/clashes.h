#pragma once

#include <string>
#include <vector>

#include "lint/logic/questions.h"

namespace spacklint {

/// Something that the recipe offers but that cannot be concretized, with a minimal set of
/// constraints that rule it out.
struct Clash {
  enum class Kind : std::uint8_t { Dependencies, Forbidden, Version, Variant, Defaults };

  Kind kind = Kind::Version;
  /// The directive in the recipe's own file at which the clash is reported.
  const Directive* directive = nullptr;
  /// The `depends_on` directives among the causes: inherited ones first, and then in the order
  /// written.
  std::vector<const DependencyDirective*> needs;
  std::vector<solve::Cause> causes;
  /// An anonymous spec that cannot be concretized.
  std::string witness;
  /// Whether the clash needs the witness's options, so that the same version can be built without
  /// them.
  bool is_optional = false;
};

/// Finds the clashes of a recipe, except for one among its variants' defaults. Each set of causes
/// is reported once.
std::vector<Clash> find_clashes(const Recipe& recipe, Questions& questions);

}  // namespace spacklint
