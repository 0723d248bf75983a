#pragma once

#include <string>
#include <vector>

#include "lint/logic/questions.h"

namespace spacklint {

/// Something that the recipe offers, and a minimal set of constraints that rule it out.
struct Clash {
  enum class Kind : std::uint8_t { Dependencies, Forbidden, Version, Variant, Defaults };

  Kind kind = Kind::Version;
  /// The recipe's own directive to point at.
  const Directive* directive = nullptr;
  /// The `depends_on` among the causes, in the order written.
  std::vector<const DependencyDirective*> needs;
  std::vector<solve::Cause> causes;
  /// An anonymous spec that cannot be concretized.
  std::string witness;
  /// The witness has options, and without them the version can be built.
  bool is_optional = false;
};

/// Every clash of a recipe but that of its defaults, each cause once.
std::vector<Clash> find_clashes(const Recipe& recipe, Questions& questions);

}  // namespace spacklint
