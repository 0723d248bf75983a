#pragma once

#include "upstream/cmake/project.h"
#include "upstream/recipe/configuration.h"

/// What a recipe's methods do to the sources, and what they tell the build system.
namespace spacklint::upstream {

/// Whether the option goes to its build system, and is no item of a list of compiler flags.
bool is_for_the_build(const Recipe& recipe, const BuildOption& option);
cmake::Value value_of(const BuildOption& option, const Configuration& configuration,
                      const MethodUses& methods);
/// What the recipe tells CMake in that configuration.
Settings cmake_settings(const Recipe& recipe, const Configuration& configuration,
                        const MethodUses& methods);

/// Whether the call runs in the root of the sources, before anything but filters has changed them.
bool sees_plain_sources(const Recipe& recipe, const FileFilter& filter);
Paths filtered_paths(const BuildSteps& steps);

}  // namespace spacklint::upstream
