#pragma once

#include <functional>

#include "lint/repo/walk.h"
#include "upstream/inspection/inspection.h"

/// What the sources need, beside what the recipe's dependencies give.
namespace spacklint::upstream {

/// A need of the sources in one configuration, and the package that stands for it.
struct Want {
  const Configuration& configuration;
  const Need& need;
  const std::string& package;
};

/// Visits the needs that pass `test`, in each configuration that has them. A Python module comes
/// once for each release of Python that the recipe allows.
void for_each_want(const Inspection& inspection, bool (*test)(const Need&),
                   const std::function<void(const Want&)>& visit);
/// Whether no dependency of the recipe, direct or not, may meet the need.
bool is_unmet(const Inspection& inspection, const Want& want);
/// The walk over what the `lines` link or run with by default, which may meet a need too.
Walk walk_below(const Index& index, const std::vector<const DependencyDirective*>& lines);

/// The recipe's lines on `package` that apply at least that surely, its own with a range first.
std::vector<const DependencyDirective*> lines_on(const Inspection& inspection,
                                                 const Configuration& configuration,
                                                 std::string_view package, Truth least);
/// The versions of `package`, the highest first, that the recipe's lines may allow.
std::vector<const VersionDirective*> allowed_versions(const Inspection& inspection,
                                                      const Configuration& configuration,
                                                      std::string_view package);

}  // namespace spacklint::upstream
