#include "rules/support/variants.h"

#include <algorithm>

#include "lint/base/strings.h"
#include "lint/spec/compilers.h"
#include "rules/support/compiler_order.h"

namespace spacklint {

bool some_recipe_may(const Subject& subject, std::string_view package,
                     const std::function<bool(const Recipe&)>& test) {
  const auto may = [&](const Recipe* recipe) {
    return recipe == nullptr || !recipe->knows(kVariants) || test(*recipe);
  };
  if (package.empty()) return true;
  const Recipe* recipe = subject.recipe_of(package);
  if (recipe != nullptr && !recipe->is_virtual) {
    return may(recipe) || (recipe == &subject.recipe &&
                           std::ranges::any_of(subject.index.importers(*recipe), may));
  }
  if (!subject.index.is_complete()) return true;
  const auto& providers = subject.index.providers(package);
  return providers.empty() || std::ranges::any_of(providers, [&](const auto& name) {
           return may(subject.recipe_of(name));
         });
}

bool some_definition_may(const Subject& subject, std::string_view package, std::string_view variant,
                         const std::function<bool(const VariantDirective&)>& test) {
  bool defined = false;
  return some_recipe_may(subject, package,
                         [&](const Recipe& recipe) {
                           return std::ranges::any_of(recipe.variants,
                                                      [&](const VariantDirective* definition) {
                                                        if (definition->name->value != variant)
                                                          return false;
                                                        defined = true;
                                                        return test(*definition);
                                                      });
                         }) ||
         !defined;
}

bool takes_value(const VariantDirective& variant, std::string_view value) {
  if (variant.allows(value)) return true;
  const std::string lower = to_lower(value);
  return is_one_of(lower, {"true", "false"}) &&
         std::ranges::any_of(variant.values, [&](const VariantValue& v) {
           return to_lower(v.text->value) == lower;
         });
}

bool follows_compiler(const Subject& subject, const MentionedNode& at,
                      const VariantConstraint& variant) {
  if (at.node.direct) {
    return std::ranges::any_of(find_after_compilers(at.mention), [&](const AfterCompiler& after) {
      return after.rest.contains(variant.span) && has_old_order(subject, at.mention, after);
    });
  }
  return subject.recipe.dialect == Dialect::Classic &&
         std::ranges::any_of(at.node.dependencies, [&](const Spec& compiler) {
           if (!compiler.direct || compiler.name_span.begin > variant.span.begin) return false;
           const Recipe* recipe = subject.index.find(package_of_compiler(compiler.name));
           return recipe != nullptr ? recipe->has_variant(variant.name)
                                    : !subject.index.is_complete();
         });
}

}  // namespace spacklint
