#pragma once

#include <algorithm>
#include <vector>

#include "rules/support/spec_mentions.h"

namespace spacklint {

/// Whether `test` holds for some recipe that `package` may stand for. That is its own recipe, a
/// provider if it is a virtual, or a subclass if it is the recipe under check. Also true if one of
/// those recipes, or some of its variants, are unknown.
template <typename Test>
bool some_recipe_may(const LinkSubject& subject, std::string_view package, Test test) {
  const auto may = [&](const Outline* recipe) {
    return recipe == nullptr || !recipe->knows(kVariants) || test(*recipe);
  };
  if (package.empty()) return true;
  const Outline* recipe = subject.view.outline_of(package);
  if (recipe != nullptr && !recipe->is_virtual) {
    return may(recipe) ||
           (recipe == &subject.recipe && std::ranges::any_of(subject.importers(), may));
  }
  if (!subject.index.is_complete()) return true;
  const auto& providers = subject.index.providers(package);
  return providers.empty() || std::ranges::any_of(providers, [&](const auto& name) {
           return may(subject.view.outline_of(name));
         });
}

/// Whether `test` holds for some definition of `variant` in a recipe that `package` may stand for
/// (see `some_recipe_may`). Also true if there is no definition, or if some are unknown.
template <typename Test>
bool some_definition_may(const LinkSubject& subject, std::string_view package,
                         std::string_view variant, Test test) {
  bool defined = false;
  const auto has_one = [&](const Outline& recipe) {
    return std::ranges::any_of(recipe.definitions_of(variant), [&](const VariantDirective* each) {
      defined = true;
      return test(*each);
    });
  };
  return some_recipe_may(subject, package, has_one) || !defined;
}

/// Whether the variant can take the value. Spack accepts `true` and `false` in upper or lower case.
bool takes_value(const VariantDirective& variant, std::string_view value);

/// Whether the variant follows a `%compiler` in a recipe that Spack 0.23 and 1.x may both read. The
/// former applies the variant to the package, and the latter to the compiler. Where that matters,
/// `compiler-not-last` reports it.
bool follows_compiler(const LinkSubject& subject, const MentionedNode& at,
                      const VariantConstraint& variant);

}  // namespace spacklint
