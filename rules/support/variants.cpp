#include "rules/support/variants.h"

#include <algorithm>

#include "lint/base/strings.h"
#include "lint/spec/compilers.h"
#include "rules/support/compiler_order.h"

namespace spacklint {

bool takes_value(const VariantDirective& variant, std::string_view value) {
  if (variant.allows(value)) return true;
  const std::string lower = to_lower(value);
  return is_one_of(lower, {"true", "false"}) &&
         std::ranges::any_of(variant.values, [&](const VariantValue& v) {
           return to_lower(v.text->value) == lower;
         });
}

bool follows_compiler(const LinkSubject& subject, const MentionedNode& at,
                      const VariantConstraint& variant) {
  if (at.node.direct) {
    return std::ranges::any_of(find_after_compilers(at.mention), [&](const AfterCompiler& after) {
      return after.rest.contains(variant.span) && has_old_order(subject, at.mention, after);
    });
  }
  return subject.recipe.dialect == Dialect::Classic &&
         std::ranges::any_of(at.node.dependencies, [&](const Spec& compiler) {
           if (!compiler.direct || compiler.name_span.begin > variant.span.begin) return false;
           const Outline* recipe = subject.index.outline(package_of_compiler(compiler.name));
           return recipe != nullptr ? recipe->has_variant(variant.name)
                                    : !subject.index.is_complete();
         });
}

}  // namespace spacklint
