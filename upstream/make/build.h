#pragma once

#include "upstream/metadata/need.h"
#include "upstream/metadata/settings.h"

namespace spacklint::upstream::make {

/// The key in `Settings` whose value lists the targets that Make is given. Every other key names a
/// variable that the recipe may set.
constexpr std::string_view kGoals = "MAKECMDGOALS";

/// Finds the compilers and libraries in the commands that Make runs for its goals, outside any
/// conditional. A command that runs `ld` directly gives a need for the tool `ld`. With
/// `settings.has_others`, the goals are not known, and no need is certain.
Metadata read_build(const Files& files, const std::string& folder, const Settings& settings);

}  // namespace spacklint::upstream::make
