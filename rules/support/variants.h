#pragma once

#include <functional>
#include <vector>

#include "rules/support/spec_mentions.h"

namespace spacklint {

/// Whether `test` holds for some recipe that `package` may stand for: itself, a provider if it is a
/// virtual, or a subclass if it is the subject. True also if their variants are not all known.
bool some_recipe_may(const Subject& subject, std::string_view package,
                     const std::function<bool(const Recipe&)>& test);

/// The same for one of their definitions of a variant. True also if there is no definition.
bool some_definition_may(const Subject& subject, std::string_view package, std::string_view variant,
                         const std::function<bool(const VariantDirective&)>& test);

/// Whether the variant can take the value. Spack reads true and false in any case.
bool takes_value(const VariantDirective& variant, std::string_view value);

/// Whether the variant follows a `%compiler` in a recipe that Spack 0.23 and 1.x may both read.
/// They disagree on whose it is, and where that matters `compiler-not-last` says so.
bool follows_compiler(const Subject& subject, const MentionedNode& at,
                      const VariantConstraint& variant);

}  // namespace spacklint
