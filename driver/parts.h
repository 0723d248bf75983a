#pragma once

#include <string>
#include <vector>

#include "driver/settings.h"

/// A run has one part for each settings file, so that each file is judged under its nearest one.
namespace spacklint {

struct Part {
  /// The folder of the part's settings file. Empty if there is no such file, or if one file serves
  /// the whole run.
  std::string folder;
  std::vector<std::string> paths;
  Settings settings;
  /// The entries of `settings.repos` that were found in the user's own Spack.
  std::vector<std::string> found_repos{};
  Division division{};

  CheckPlan plan(const SettingsRequest& request, unsigned jobs, StoreAccess store) const;
};

/// Returns a single part with all of `paths`, under the settings that are nearest to `start`.
/// Throws Error.
Part undivided(const SettingsRequest& request, const std::vector<std::string>& paths,
               const std::string& start);

/// Divides a check of `paths` into a part for each settings file. The part of the first path comes
/// first. Throws Error.
std::vector<Part> divide(const SettingsRequest& request, const std::vector<std::string>& paths);

}  // namespace spacklint
