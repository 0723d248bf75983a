#pragma once

#include "upstream/metadata/settings.h"
#include "upstream/recipe/configuration.h"

/// What Spack and a recipe tell Meson, a configure script and Make in one configuration.
namespace spacklint::upstream {

Settings meson_settings(const Recipe& recipe, const Configuration& configuration,
                        const MethodUses& methods);
/// By the script's variables, such as `with_zlib`.
Settings configure_settings(const Recipe& recipe, const Configuration& configuration,
                            const MethodUses& methods);
/// Any word in the recipe's code may name a variable that it sets, by an argument, the environment
/// or a filter.
Settings make_settings(const Recipe& recipe, const Configuration& configuration,
                       const MethodUses& methods);

}  // namespace spacklint::upstream
