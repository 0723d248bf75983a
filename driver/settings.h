#pragma once

#include <string>
#include <vector>

#include "driver/accepting.h"
#include "driver/checker.h"
#include "lint/api/releases.h"
#include "rules/rule.h"
#include "rules/selection.h"

namespace spacklint {

/// The names of the files that may hold a folder's settings. The first file that has settings is
/// used.
constexpr std::string_view kSettingsNames[] = {"spacklint.toml", "pyproject.toml"};

/// The checkout's settings, with the command line's on top.
struct Settings {
  Selection selection;
  Severity fail_on = Severity::Warning;
  /// The releases of Spack to check for, or 0 to infer them from the repositories.
  api::Releases spack_version = 0;
  /// The repositories to look names up in.
  std::vector<std::string> repos;
  /// Extra scope folders that apply to every configuration, as absolute paths.
  std::vector<std::string> scopes;
  BaselineSource baseline;
  /// The rules that were switched off by name.
  Selection::Names ignored;
  /// The rules that the user asked for. Unlike `selection.enabled`, this lacks the topic `files`
  /// where a `select` only leaves that on implicitly.
  Selection::Names chosen;
  /// Whether a `select` has replaced the default rules.
  bool replaces_defaults = false;
};

/// The command-line options that say where the settings are, or that override them. Each member
/// holds the option of its name.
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

/// Reads the file `request.config`, or else the nearest settings at or above `path`, and applies
/// the request's options on top. Throws Error.
Settings load_settings(const SettingsRequest& request, const std::string& path);

/// The folder of the nearest settings at or above the absolute `path`, or "". Throws Error.
std::string settings_folder(const FileTree& files, std::string path);

/// Whether the file at `path` holds spacklint's settings. Their values are not validated.
bool is_settings_file(const FileTree& files, const std::string& path);

/// Whether the settings nearest to `path` name other repositories, scopes or releases of Spack in
/// the two states. Settings that cannot be read count as different.
bool differ_in_context(const FileTree& before, const FileTree& after, const std::string& path);

/// Switches the topic `review` on for the `edited` files, as far as the settings allow.
void review_edits(Settings& settings, const std::vector<std::string>& edited);

/// The rules that one command can report.
struct CommandRules {
  std::string_view command;
  /// The command's own rules.
  Rules own;
  /// The rules of other commands that this command reports too.
  Rules borrowed{};
  /// The rules in `own` that this run checks only in part. Their entries in a baseline are
  /// therefore kept.
  Rules partial{};
};

/// Makes sure that the command has a rule to run, since otherwise it would always pass. If the
/// settings file selects only other commands' rules, the command's default rules are enabled. If
/// the command line does so, this throws Error. Returns the names in `--select` that stand for no
/// rule of the command.
std::vector<std::string> fit_to_command(Settings& settings, const SettingsRequest& request,
                                        const CommandRules& rules);

}  // namespace spacklint
