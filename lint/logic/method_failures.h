#pragma once

#include <string>
#include <variant>
#include <vector>

#include "lint/methods/method_uses.h"
#include "lint/repo/dependency_closure.h"

namespace spacklint {

/// A place in a method that fails in some configurations of the package.
struct MethodFailure {
  /// What fails: a read of a dependency or a variant, a use of a tool or compiler, an unset local
  /// or a missing key, or a hook that ends without a result.
  std::variant<const SpecUse*, const BuildNeed*, const MethodFault*, const MethodMistake*> what;
  Place place;
  Reach reach;
  /// The directives that would prevent the failure in the configurations where they apply.
  std::vector<const Directive*> remedies{};
  /// An anonymous spec for which the method fails.
  std::string configuration{};

  /// Returns `what` as a `T`, or null if it holds another type.
  template <typename T>
  const T* as() const {
    const auto* held = std::get_if<const T*>(&what);
    return held != nullptr ? *held : nullptr;
  }
};

struct MethodFailures {
  std::vector<MethodFailure> all;
  /// Whether a budget ran out, so that there may be more failures than `all` lists.
  bool ran_out = false;
};

/// Finds the failures that can be proved, in the methods that Spack itself calls and in the code
/// that those call.
MethodFailures find_method_failures(const RecipeView& view, const MethodUses& methods,
                                    DependencyClosure& closure);

/// The language, such as "fortran", whose compiler `need` is for; empty if it is for no one
/// language.
std::string_view language_of(const BuildNeed& need);

}  // namespace spacklint
