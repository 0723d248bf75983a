#pragma once

#include "upstream/metadata/need.h"
#include "upstream/recipe/configuration.h"

/// What a recipe's methods do to the sources, and what they tell the build system.
namespace spacklint::upstream {

/// Whether the method `hook`, such as `cmake_args`, returns this option.
bool is_passed_by(std::string_view hook, const BuildOption& option);
/// The value that the option is given in that configuration, with `ON` or `OFF` for a boolean.
/// Nothing if it is not known.
std::optional<std::string> value_of(const BuildOption& option, const Configuration& configuration,
                                    const MethodUses& methods);
/// What Spack and the recipe tell CMake in that configuration.
Settings cmake_settings(const Recipe& recipe, const Configuration& configuration,
                        const MethodUses& methods);

/// The source folder that the recipe's `property` returns in all the configurations. Nothing if the
/// folder is unknown or differs between them.
std::optional<std::string> folder_returned_by(std::string_view property,
                                              std::span<const Configuration> configurations,
                                              const MethodUses& methods);

/// Whether the filter runs in the root of the sources, before anything in its method except other
/// filters may have changed them.
bool sees_plain_sources(const Recipe& recipe, const FileFilter& filter);
Paths filtered_paths(const BuildSteps& steps);

}  // namespace spacklint::upstream
