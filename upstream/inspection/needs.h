#pragma once

#include <functional>

#include "lint/repo/walk.h"
#include "upstream/inspection/inspection.h"

/// What the sources need, beside what the recipe's dependencies give.
namespace spacklint::upstream {

using Lines = std::vector<const DependencyDirective*>;

/// A need of the sources in one configuration, and the package that stands for it.
struct Want {
  const Configuration& configuration;
  const Need& need;
  /// Empty if the index has none.
  const std::string& package;
  /// What the need is a part of; null for one that a rule has made.
  const Metadata* metadata = nullptr;
};

/// Visits the certain needs that pass `test`, in each configuration that has them. A Python module
/// comes once for each release of Python that the recipe allows, and for each processor if its
/// marker asks for that.
void for_each_want(const Inspection& inspection, bool (*test)(const Need&),
                   const std::function<void(const Want&)>& visit);
/// Whether nothing that the build can see may meet the need.
bool is_unmet(const Inspection& inspection, const Want& want);
/// The recipe's own lines that an older version has too, and that this one's sources do not list.
Lines dropped_lines(const Inspection& inspection);

/// Where the need's marker holds, such as `platform=linux ^python@:3.10`; nothing if one spec
/// cannot say that.
std::optional<std::string> condition_of_marker(const Need& need);

/// The recipe's lines on `package` that apply at least that surely, its own with a range first.
Lines lines_on(const Inspection& inspection, const Configuration& configuration,
               std::string_view package, Truth least);
/// The lines that may apply, but for those that only tests need.
Lines lines_in(const Inspection& inspection, const Configuration& configuration);
/// Whether the recipe's own line holds for `version` and for an older one, so that it may have been
/// written for that.
bool is_carried_over(const Recipe& recipe, const DependencyDirective& line, const Version& version);
/// The walk from `lines` along the edges of those `types`, with default variants.
Walk walk_below(const Index& index, const Lines& lines, std::uint8_t types);

}  // namespace spacklint::upstream
