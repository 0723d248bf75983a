#pragma once

#include "upstream/metadata/need.h"
#include "upstream/metadata/settings.h"

namespace spacklint::upstream::make {

/// The setting that lists the targets which Make is given. Any other names a variable that the
/// recipe may set.
constexpr std::string_view kGoals = "MAKECMDGOALS";

/// The compilers and libraries in the commands that Make runs for its goals, outside any condition.
/// A command that runs `ld` itself gives a tool of that name. If the settings may have others, the
/// goals are not known, and no need is certain.
Metadata read_build(const Files& files, const std::string& folder, const Settings& settings);

}  // namespace spacklint::upstream::make
