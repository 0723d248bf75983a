#pragma once

#include "upstream/metadata/need.h"
#include "upstream/recipe/configuration.h"

/// What a recipe's methods do to the sources, and what they tell the build system.
namespace spacklint::upstream {

/// Whether the option is among the results of that hook, such as `cmake_args`.
bool is_passed_by(std::string_view hook, const BuildOption& option);
/// Nothing if it is not known.
std::optional<std::string> value_of(const BuildOption& option, const Configuration& configuration,
                                    const MethodUses& methods);
/// What Spack and the recipe tell CMake in that configuration.
Settings cmake_settings(const Recipe& recipe, const Configuration& configuration,
                        const MethodUses& methods);

/// The folder of the sources that the property of that name returns in all the configurations.
/// Nothing if that is not one known folder.
std::optional<std::string> folder_returned_by(std::string_view property,
                                              std::span<const Configuration> configurations,
                                              const MethodUses& methods);

/// Whether the call runs in the root of the sources, before anything but filters has changed them.
bool sees_plain_sources(const Recipe& recipe, const FileFilter& filter);
Paths filtered_paths(const BuildSteps& steps);

}  // namespace spacklint::upstream
