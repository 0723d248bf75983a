#include "driver/settings.h"

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <optional>

#include "driver/catalogue.h"
#include "lint/base/suggest.h"
#include "lint/config/discovery.h"
#include "lint/repo/layout.h"
#include "lint/report/not_checked.h"
#include "lint/source/git_change.h"
#include "lint/source/path.h"
#include "lint/source/toml.h"
#include "rules/rule.h"

namespace spacklint {
namespace {

using Names = Selection::Names;

Names expand_names(const std::vector<std::string>& lists, std::string_view where) {
  Names names;
  for (const std::string& list : lists) {
    for (const std::string_view item : split(list, ',')) {
      for (const RuleInfo* rule : rules_named(trim(item), where)) names.emplace(rule->name);
    }
  }
  return names;
}

api::Releases target_releases(std::string_view range, std::string_view where) {
  try {
    return api::releases_in(range);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", where, error.what()));
  }
}

/// The choice of rules in one source of settings.
struct RuleChoice {
  std::optional<Names> select;
  Names extend_select;
  Names ignore;

  void apply_to(Settings& settings) const {
    Names& enabled = settings.selection.enabled;
    settings.ignored.insert(ignore.begin(), ignore.end());
    if (select) {
      // The topic `files` stays on under any `select`, because the user must hear of a file that
      // could not be checked.
      enabled = expand_names({std::string(kFilesTopic)}, "");
      enabled.insert(select->begin(), select->end());
      settings.chosen = *select;
      settings.replaces_defaults = true;
    }
    for (Names* names : {&enabled, &settings.chosen}) {
      names->insert(extend_select.begin(), extend_select.end());
      for (const std::string& name : ignore) names->erase(name);
    }
  }
};

class SettingsFile {
 public:
  /// `boundary` is the folder in which the file must lie.
  SettingsFile(const FileTree& files, const std::string& path, const std::string& boundary)
      : shown_(relative_path(path)), folder_(parent_path(path)) {
    try {
      const std::string text = files.read(path, boundary);
      if (find_invalid_utf8(text) != std::string::npos)
        throw ReadError("it is not UTF-8; save it as UTF-8");
      const toml::table document = parse_toml(text);
      if (const toml::table* section = document["tool"]["spacklint"].as_table()) {
        table_ = *section;
      } else if (file_name(path) != "pyproject.toml") {
        table_ = document;
      }
    } catch (const ReadError& error) {
      throw Error(fmt::format("cannot read {}: {}", shown_, error.what()));
    } catch (const toml::parse_error& error) {
      throw Error(fmt::format("{}:{}: {}", shown_, error.source().begin.line, error.description()));
    }
  }

  bool has_settings() const { return table_.has_value(); }
  const std::string& folder() const { return folder_; }

  void apply_to(Settings& settings) const {
    if (!table_) return;
    RuleChoice choice;
    for (const auto& [key, value] : *table_) read(key.str(), value, choice, settings);
    choice.apply_to(settings);
  }

 private:
  std::string where(std::string_view key) const { return fmt::format("{}: {}", shown_, key); }

  std::vector<std::string> strings(std::string_view key, const toml::node& value) const {
    std::vector<std::string> items;
    const toml::array* array = value.as_array();
    if (array == nullptr || (!array->empty() && !array->is_homogeneous<std::string>())) {
      throw Error(where(key) + " must be a list of strings");
    }
    for (const toml::node& item : *array) items.push_back(item.as_string()->get());
    return items;
  }

  std::string path_for(const std::string& name) const {
    const char* home = std::getenv("HOME");
    if (name.starts_with("~/") && home != nullptr) return absolute_path(home + name.substr(1));
    return absolute_path(name.starts_with('/') ? name : join_path(folder_, name));
  }

  /// Resolves the `baseline` setting, which must name a JSON file below the settings' folder. An
  /// error may quote the baseline, so untrusted settings could otherwise leak any file.
  std::string baseline_path(const toml::node& value) const {
    std::string path = path_for(value.value_or(std::string()));
    std::error_code ignored;
    const std::string real = std::filesystem::weakly_canonical(path, ignored);
    if (!real.ends_with(".json") || contains(real, "/.git/") ||
        !is_within(real, std::filesystem::weakly_canonical(folder_, ignored).string()))
      throw Error(where("baseline") + " must name a .json file in or below the settings' folder");
    return path;
  }

  /// Resolves an entry of the `scopes` setting, which must lie inside the checkout. Findings quote
  /// a scope's lines, so untrusted settings could otherwise leak other files.
  std::string scope_path(const std::string& name) const {
    std::string path = path_for(name);
    const std::string checkout = enclosing_checkout(folder_);
    std::error_code ignored;
    const std::string real = std::filesystem::weakly_canonical(path, ignored);
    const std::string top =
        std::filesystem::weakly_canonical(checkout.empty() ? folder_ : checkout, ignored);
    if (!is_within(real, top) || contains(real + "/", "/.git/"))
      throw Error(where("scopes") +
                  " must name folders inside the checkout; --scope takes any folder");
    return path;
  }

  void read_severities(const toml::node& table, Selection& selection) const {
    const Error wrong(where("severity") +
                      R"( must be a table from rules to "error", "warning" or "note")");
    if (!table.is_table()) throw Error(wrong);
    constexpr std::array kLevels = {Severity::Note, Severity::Warning, Severity::Error};
    // A rule's own entry wins over its topic's, whatever their order.
    for (const bool is_single : {false, true}) {
      for (const auto& [name, value] : *table.as_table()) {
        const auto* level =
            std::ranges::find(kLevels, value.value_or(std::string_view()), to_string);
        if (level == kLevels.end()) throw Error(wrong);
        for (const std::string& rule : expand_names({std::string(name.str())}, where("severity"))) {
          if ((rule == name.str()) == is_single) selection.severities[rule] = *level;
        }
      }
    }
  }

  void read(std::string_view key, const toml::node& value, RuleChoice& choice,
            Settings& settings) const {
    if (key == "select") {
      choice.select = expand_names(strings(key, value), where(key));
    } else if (key == "extend-select") {
      choice.extend_select = expand_names(strings(key, value), where(key));
    } else if (key == "ignore") {
      choice.ignore = expand_names(strings(key, value), where(key));
    } else if (key == "exclude") {
      settings.selection.excluded = strings(key, value);
    } else if (key == "fail-on") {
      const std::string level = value.value_or(std::string());
      if (level != "error" && level != "warning")
        throw Error(where(key) + R"( must be "error" or "warning")");
      settings.fail_on = level == "error" ? Severity::Error : Severity::Warning;
    } else if (key == "spack-version") {
      if (!value.is_string()) throw Error(where(key) + R"( must be a string, such as "1.2")");
      settings.spack_version = target_releases(value.as_string()->get(), where(key));
    } else if (key == "repos") {
      for (const std::string& name : strings(key, value)) settings.repos.push_back(path_for(name));
    } else if (key == "scopes") {
      for (const std::string& name : strings(key, value))
        settings.scopes.push_back(scope_path(name));
    } else if (key == "baseline") {
      settings.baseline.path = baseline_path(value);
    } else if (key == "severity") {
      read_severities(value, settings.selection);
    } else if (key == "per-path-ignores") {
      if (!value.is_table())
        throw Error(where(key) + " must be a table from path patterns to lists of rules");
      for (const auto& [pattern, rules] : *value.as_table()) {
        settings.selection.path_ignores.push_back(
            {std::string(pattern.str()), expand_names(strings(pattern.str(), rules), where(key))});
      }
    } else {
      constexpr std::array kKeys = {"select",   "extend-select",    "ignore",        "exclude",
                                    "fail-on",  "per-path-ignores", "spack-version", "repos",
                                    "baseline", "severity",         "scopes"};
      const auto best = suggest(key, kKeys);
      throw Error(fmt::format("{}: there is no setting '{}'{}", shown_, key,
                              best ? "; " + did_you_mean(best) : ""));
    }
  }

  std::string shown_;
  std::string folder_;
  std::optional<toml::table> table_;
};

std::optional<SettingsFile> nearest_file(const FileTree& files, std::string folder) {
  const DiskTree disk;
  for (;; folder = parent_path(folder)) {
    for (const std::string_view name : kSettingsNames) {
      const std::string path = join_path(folder, name);
      if (files.kind(path) == FileKind::Missing) continue;
      if (SettingsFile file(files, path, folder); file.has_settings()) return file;
    }
    if (folder == "/" || disk.kind(join_path(folder, ".git")) != FileKind::Missing)
      return std::nullopt;
  }
}

void apply_nearest_file(const FileTree& files, const std::string& path, Settings& settings) {
  if (const std::optional<SettingsFile> file = nearest_file(files, path)) {
    settings.selection.root = file->folder();
    file->apply_to(settings);
  }
}

/// Throws Error unless `folder` is itself a repository or has an index of repositories. The
/// settings that name it are not trusted, so its subfolders are not searched.
void require_repository(const std::string& folder) {
  const DiskTree disk;
  if (is_repository(disk, folder) || !indexed_repositories(disk, folder).empty()) return;
  throw Error(fmt::format(
      "the settings' repos name {}, which has no repo.yaml or {}; --repo takes their place",
      relative_path(folder), kRepositoryIndex));
}

}  // namespace

std::vector<std::string> fit_to_command(Settings& settings, const SettingsRequest& request,
                                        const CommandRules& rules) {
  const auto has_any = [](const Names& names, const Rules& among) {
    return std::ranges::any_of(among,
                               [&](const Rule* rule) { return names.contains(rule->info.name); });
  };
  const auto can_report = [&](const Names& names) {
    return has_any(names, rules.own) || has_any(names, rules.borrowed);
  };
  if (request.select.empty() && !has_any(settings.chosen, rules.own)) {
    const Names ignored = expand_names(request.ignore, "--ignore");
    for (const Rule* rule : rules.own) {
      if (!rule->info.on_by_default || ignored.contains(rule->info.name)) continue;
      settings.chosen.emplace(rule->info.name);
      settings.selection.enabled.emplace(rule->info.name);
    }
    if (!has_any(settings.chosen, rules.own))
      throw Error(fmt::format("--ignore leaves `{}` no rule to report", rules.command));
  }
  if (!can_report(settings.chosen)) {
    throw Error(
        fmt::format("--select {} leaves `{}` no rule to report; `spacklint rule NAME` says which "
                    "command reports a rule",
                    fmt::join(request.select, ","), rules.command));
  }
  std::vector<std::string> strangers;
  for (const std::string& list : request.select) {
    for (const std::string_view name : split(list, ',')) {
      const Names meant = expand_names({std::string(name)}, "");
      if (!can_report(meant) && !meant.contains(kNotChecked.name))
        strangers.emplace_back(trim(name));
    }
  }
  return strangers;
}

std::string settings_folder(const FileTree& files, std::string path) {
  const std::optional<SettingsFile> file = nearest_file(files, std::move(path));
  return file ? file->folder() : "";
}

bool is_settings_file(const FileTree& files, const std::string& path) {
  if (!contains(kSettingsNames, file_name(path)) || files.kind(path) == FileKind::Missing)
    return false;
  if (file_name(path) != "pyproject.toml") return true;
  // A `pyproject.toml` is parsed only if it mentions spacklint, since another project's may be a
  // template or invalid on purpose.
  try {
    if (!contains(files.read(path, parent_path(path)), "spacklint")) return false;
  } catch (const ReadError&) {
    return false;
  }
  return SettingsFile(files, path, parent_path(path)).has_settings();
}

bool differ_in_context(const FileTree& before, const FileTree& after, const std::string& path) try {
  const auto context_in = [&](const FileTree& files) {
    Settings settings;
    settings.selection.known = expand_names({"all"}, "");
    apply_nearest_file(files, path, settings);
    return std::tuple(settings.repos, settings.scopes, settings.spack_version);
  };
  return context_in(before) != context_in(after);
} catch (const Error&) {
  return true;
}

void review_edits(Settings& settings, const std::vector<std::string>& edited) {
  settings.selection.reviewed = edited;
  if (settings.replaces_defaults) return;
  for (const Rule* rule : rules_of_topic(kReviewTopic)) {
    if (!settings.ignored.contains(rule->info.name))
      settings.selection.enabled.emplace(rule->info.name);
  }
}

Settings load_settings(const SettingsRequest& request, const std::string& path) {
  Settings settings;
  settings.selection.known = expand_names({"all"}, "");
  settings.selection.enabled = settings.chosen = expand_names({"default"}, "");
  settings.selection.root = absolute_path(".");
  const std::string start = absolute_path(path);
  if (!request.config.empty()) {
    SettingsFile(DiskTree(), absolute_path(request.config), "/").apply_to(settings);
  } else if (!request.config_from.empty()) {
    const Git git(start);
    apply_nearest_file(*tree_of_commit(git, request.config_from), start, settings);
    settings.baseline.revision = request.config_from;
  } else if (!request.isolated) {
    apply_nearest_file(DiskTree(), start, settings);
  }
  if (request.repos.empty()) {
    std::ranges::for_each(settings.repos, require_repository);
  } else {
    settings.repos = request.repos;
  }
  if (!request.scopes.empty()) settings.scopes = request.scopes;
  for (std::string& scope : settings.scopes) scope = absolute_path(scope);
  config::require_scopes(DiskTree(), settings.scopes);
  RuleChoice choice{std::nullopt, expand_names(request.extend_select, "--extend-select"),
                    expand_names(request.ignore, "--ignore")};
  if (!request.select.empty()) choice.select = expand_names(request.select, "--select");
  choice.apply_to(settings);
  if (!request.fail_on.empty())
    settings.fail_on = request.fail_on == "error" ? Severity::Error : Severity::Warning;
  if (!request.spack_version.empty())
    settings.spack_version = target_releases(request.spack_version, "--spack-version");
  return settings;
}

}  // namespace spacklint
