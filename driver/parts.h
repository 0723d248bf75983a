#pragma once

#include <string>
#include <vector>

#include "driver/settings.h"

/// A run has one part for each settings file, so that each file is judged under its nearest one.
namespace spacklint {

struct Part {
  /// That of its settings; empty if it has none, or if one file serves the whole run.
  std::string folder;
  std::vector<std::string> paths;
  Settings settings;
  /// Those of the settings' `repos` that were taken from the user's Spack.
  std::vector<std::string> found_repos{};
  Division division{};

  CheckPlan plan(const SettingsRequest& request, unsigned jobs, StoreAccess store) const;
};

/// All of `paths`, under the settings that are nearest to `start`. Throws Error.
Part undivided(const SettingsRequest& request, const std::vector<std::string>& paths,
               const std::string& start);

/// The parts of a check of `paths`, beginning with that of the first path. Throws Error.
std::vector<Part> divide(const SettingsRequest& request, const std::vector<std::string>& paths);

}  // namespace spacklint
