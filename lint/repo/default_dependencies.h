#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/base/small_vector.h"
#include "lint/recipe/recipe.h"

namespace spacklint {

/// The package and the variants that `request` names. Two requests with one key get the same
/// from the functions below.
class RequestKey {
 public:
  RequestKey(std::string_view name, const Spec& request, std::string_view suffix = "");

  operator std::string_view() const { return {text_.data(), text_.size()}; }

 private:
  SmallVector<char, 128> text_;
};

/// The dependencies that may apply on Linux, at any version, when every variant has its default but
/// those that `request` names. Of those with the same key and types, one is listed.
std::vector<const DependencyDirective*> default_dependencies(const Recipe& recipe,
                                                             const Spec& request);

/// The dependencies in whose condition stands a variant that `request` names.
std::vector<const DependencyDirective*> switched_dependencies(const Recipe& recipe,
                                                              const Spec& request);

}  // namespace spacklint
