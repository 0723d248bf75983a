#pragma once

#include <string>
#include <vector>

#include "driver/accepting.h"
#include "driver/checker.h"
#include "lint/api/releases.h"
#include "rules/rule.h"
#include "rules/selection.h"

namespace spacklint {

/// The files that may hold a folder's settings. The first that does counts.
constexpr std::string_view kSettingsNames[] = {"spacklint.toml", "pyproject.toml"};

/// The checkout's settings, with the command line's on top.
struct Settings {
  Selection selection;
  Severity fail_on = Severity::Warning;
  /// The target Spack; none if it follows from the repositories.
  api::Releases spack_version = 0;
  /// The repositories to look names up in.
  std::vector<std::string> repos;
  /// The further scopes of configuration, as absolute paths.
  std::vector<std::string> scopes;
  BaselineSource baseline;
  /// The rules that were switched off by name.
  Selection::Names ignored;
  /// The rules that were asked for. A `select` also leaves the topic `files` on, unasked.
  Selection::Names chosen;
  /// A `select` has taken the place of the default rules.
  bool replaces_defaults = false;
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
  std::vector<std::string> scopes;
};

/// Reads `config`, or else the nearest settings at or above `path`. Throws Error.
Settings load_settings(const SettingsRequest& request, const std::string& path);

/// The folder of the nearest settings at or above the absolute `path`, or "". Throws Error.
std::string settings_folder(const FileTree& files, std::string path);

/// Whether the file at `path` holds settings. One that does may still be wrong.
bool is_settings_file(const FileTree& files, const std::string& path);

/// Whether the settings nearest to `path` name other repositories, scopes or releases of Spack in
/// the two states. Settings that cannot be read count as different.
bool differ_in_context(const FileTree& before, const FileTree& after, const std::string& path);

/// Switches the topic `review` on for the `edited` files, as far as the settings allow.
void review_edits(Settings& settings, const std::vector<std::string>& edited);

/// The rules that one command can report.
struct CommandRules {
  std::string_view command;
  /// Those that it is there for.
  Rules own;
  /// Those of other commands that it reports too.
  Rules borrowed{};
  /// Those of `own` that this run does not judge in full. It keeps their entries in a baseline.
  Rules partial{};
};

/// Sees to it that the command has a rule to run, since a gate that cannot fail must not pass. If
/// the settings choose only other commands' rules, it gets its default ones. If the command line
/// does, this throws Error. Returns the names in `--select` that stand for no rule of the command.
std::vector<std::string> fit_to_command(Settings& settings, const SettingsRequest& request,
                                        const CommandRules& rules);

}  // namespace spacklint
