#pragma once

#include <string>
#include <vector>

#include "rules/support/questions.h"

namespace spacklint {

/// Something that the recipe offers, and a minimal set of constraints that rule it out.
struct Clash {
  enum class Kind : std::uint8_t { Dependencies, Forbidden, Version, Variant, Defaults };

  Kind kind = Kind::Version;
  /// The recipe's own directive to point at.
  const Directive* directive = nullptr;
  /// The `depends_on` among the causes, in the order written.
  std::vector<const DependencyDirective*> needs;
  std::vector<logic::Cause> causes;
  /// An anonymous spec that cannot be concretized.
  std::string witness;
  /// The witness has options, and without them the version can be built.
  bool is_optional = false;
};

/// Every clash of a recipe but that of its defaults, each cause once. For `Subject::shared`.
struct Clashes {
  explicit Clashes(Subject& subject);
  std::vector<Clash> all;
};

/// Reports `clash` with its witness, and relates its other lines.
Finding& report_clash(Subject& subject, const Clash& clash, std::string message, std::string help);

/// "line 63 needs miniamr@1.4.3 and line 64 needs miniamr@1.4.1".
std::string describe_needs(const Subject& subject, const Clash& clash);

/// Relates the lines of a cause, except `shown`.
void relate_cause(Finding& finding, const logic::Cause& cause, const Directive* shown = nullptr);

}  // namespace spacklint
