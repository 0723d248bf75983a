#pragma once

#include <string>
#include <variant>
#include <vector>

#include "lint/methods/method_uses.h"
#include "lint/repo/dependency_closure.h"

namespace spacklint {

/// A place in a method that fails in some configurations of the package.
struct MethodFailure {
  /// A dependency or a variant that is read, something that is needed, a local that is not set, a
  /// key that a table lacks, or a hook's end.
  std::variant<const SpecUse*, const BuildNeed*, const MethodFault*, const MethodMistake*> what;
  Place place;
  Reach reach;
  /// The directives that would prevent it, where they apply.
  std::vector<const Directive*> remedies{};
  /// An anonymous spec in which it fails.
  std::string configuration{};

  /// Null if `what` is of another type.
  template <typename T>
  const T* as() const {
    const auto* held = std::get_if<const T*>(&what);
    return held != nullptr ? *held : nullptr;
  }
};

struct MethodFailures {
  std::vector<MethodFailure> all;
  /// A budget ran out, so that there may be more.
  bool ran_out = false;
};

/// The failures that are proved, in methods that Spack itself calls and in what those call.
MethodFailures find_method_failures(const RecipeView& view, const MethodUses& methods,
                                    DependencyClosure& closure);

/// The language, such as "fortran", whose compiler `need` is for; empty if it is for no one
/// language.
std::string_view language_of(const BuildNeed& need);

}  // namespace spacklint
