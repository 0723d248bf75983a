#pragma once

#include <string>
#include <vector>

#include "driver/accepting.h"
#include "lint/api/releases.h"
#include "lint/report/finding.h"
#include "rules/selection.h"

namespace spacklint {

/// The checkout's settings, with the command line's on top.
struct Settings {
  Selection selection;
  Severity fail_on = Severity::Warning;
  /// The target Spack; none if it follows from the repositories.
  api::Releases spack_version = 0;
  /// The repositories to look names up in.
  std::vector<std::string> repos;
  BaselineSource baseline;
  /// The rules that were switched off by name.
  Selection::Names ignored;
};

/// Where to find the settings, and what to put on top. Each member is the option of its name.
struct SettingsRequest {
  std::string config;
  std::string config_from;
  bool isolated = false;
  std::vector<std::string> select;
  std::vector<std::string> extend_select;
  std::vector<std::string> ignore;
  std::string fail_on;
  std::string spack_version;
  std::vector<std::string> repos;
};

/// Reads `config`, or else the nearest settings at or above `path`. Throws Error.
Settings load_settings(const SettingsRequest& request, const std::string& path);

}  // namespace spacklint
