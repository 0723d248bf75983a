#pragma once

#include <functional>

#include "lint/repo/walk.h"
#include "upstream/inspection/inspection.h"

/// The functions here compare what the sources need with what the recipe's dependencies provide.
namespace spacklint::upstream {

using Lines = std::vector<const DependencyDirective*>;

/// A need of the sources in one configuration, and the package that stands for it.
struct Want {
  const Configuration& configuration;
  const Need& need;
  /// The Spack package for the need; empty if the index has none.
  const std::string& package;
  /// The metadata that the need belongs to; null for a need that a rule has made.
  const Metadata* metadata = nullptr;
};

/// Visits each need that is certain and passes `test`, in each configuration that has it. A Python
/// module is visited once for each release of Python that the recipe allows, and for each processor
/// if its marker tests the processor.
void for_each_want(const Inspection& inspection, bool (*test)(const Need&),
                   const std::function<void(const Want&)>& visit);
/// Whether the need is certainly unmet, because no direct or indirect dependency that the build can
/// see may meet it.
bool is_unmet(const Inspection& inspection, const Want& want);
/// The recipe's own dependency lines that also apply to an older version, and that this version's
/// sources do not list.
Lines dropped_lines(const Inspection& inspection);

/// The need's environment marker as a Spack condition, such as `platform=linux ^python@:3.10`;
/// nothing if one spec cannot express it.
std::optional<std::string> condition_of_marker(const Need& need);

/// The recipe's dependencies on `package` that apply in the configuration with a certainty of at
/// least `least`. The recipe's own lines come first, and among them those with a version range.
Lines lines_on(const Inspection& inspection, const Configuration& configuration,
               std::string_view package, Truth least);
/// The recipe's dependencies that may apply in the configuration, except those of type `test` only.
Lines lines_in(const Inspection& inspection, const Configuration& configuration);
/// Whether `line` is the recipe's own, and applies both to `version` and to an older version, for
/// which it may have been written.
bool is_carried_over(const Recipe& recipe, const DependencyDirective& line, const Version& version);
/// Starts a walk of the dependency graph from `lines`, along edges of the given `types`, with
/// default variants.
Walk walk_below(const Index& index, const Lines& lines, std::uint8_t types);

}  // namespace spacklint::upstream
