#pragma once

#include "upstream/metadata/settings.h"
#include "upstream/recipe/configuration.h"

/// What Spack and a recipe tell Meson, a configure script and Make in one configuration.
namespace spacklint::upstream {

Settings meson_settings(const Recipe& recipe, const Configuration& configuration,
                        const MethodUses& methods);
/// What the recipe passes to `configure`, keyed by the script's shell variables, such as
/// `with_zlib`.
Settings configure_settings(const Recipe& recipe, const Configuration& configuration,
                            const MethodUses& methods);
/// What the recipe passes to Make. Every word in its string literals counts as a variable that it
/// may set, by an argument, the environment or a filter.
Settings make_settings(const Recipe& recipe, const Configuration& configuration,
                       const MethodUses& methods);

}  // namespace spacklint::upstream
