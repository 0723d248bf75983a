#include "lint/config/config_file.h"

#include <array>

#include "lint/base/strings.h"
#include "lint/base/suggest.h"
#include "lint/config/schema.h"
#include "lint/config/validation.h"
#include "lint/repo/layout.h"
#include "lint/source/path.h"

namespace spacklint::config {
namespace {

std::string text_or_error(const FileTree& files, const std::string& path,
                          const std::string& boundary, std::string& error) {
  try {
    return files.read(path, boundary);
  } catch (const ReadError& failure) {
    error = failure.what();
    return "";
  }
}

/// A regex that finds the keys which are typical of Spack in this section, and which other tools
/// would hardly use. It is null for a section whose keys are all chosen by the user.
const Regex* telling_keys(std::string_view section) {
  static const std::map<std::string_view, Regex> kKeys = [] {
    const std::pair<std::string_view, std::string_view> words[] = {
        {"bootstrap", "trusted|sources"},
        {"cdash", "build-group"},
        {"ci", "pipeline-gen|rebuild-index|broken-specs-url"},
        {"compilers", "compiler"},
        {"concretizer", "reuse|unify|targets|duplicates|splice"},
        {"config", "install_tree|build_stage|build_jobs|(source|misc)_cache|shared_linking"},
        {"develop", "spec"},
        {"env_vars", "(prepend|append|remove)_path"},
        {"modules", "tcl|lmod|prefix_inspections"},
        {"packages",
         "all|buildable|externals?|require|prefer|conflict|variants|providers|package_attributes"},
        {"repos", "builtin"},
        {"spack", "specs|definitions|concretizer|packages"},
        {"toolchains", "spec"},
        {"upstreams", "install_tree"}};
    std::map<std::string_view, Regex> keys;
    for (const auto& [name, choices] : words)
      keys.emplace(name, R"((?m)(?:^[ \t-]*|[{,] *)(?:)" + std::string(choices) + ")::?(?:\\s|$)");
    return keys;
  }();
  const auto found = kKeys.find(section);
  return found != kKeys.end() ? &found->second : nullptr;
}

bool has_telling_key(std::string_view text, std::string_view section) {
  const Regex* keys = telling_keys(section);
  return keys != nullptr && keys->search(text);
}

/// Whether an entry under `packages` has one of Spack's keys, or a near misspelling of one.
bool is_like_package(const yaml::Node::Entry& package) {
  return std::ranges::any_of(package.value->entries, [](const yaml::Node::Entry& entry) {
    const auto meant =
        suggest(entry.name(), std::array{"buildable", "externals", "require", "variants"});
    return (meant && meant->confident) ||
           (entry.name() == "version" && !entry.value->items.empty());
  });
}

/// The file's top-level keys. If the file does not parse, a regex finds its first key and the keys
/// at the left margin.
std::vector<std::string_view> top_keys(const ConfigFile& file) {
  std::vector<std::string_view> keys;
  for (const yaml::Node::Entry& entry : file.document.root().entries) keys.push_back(entry.name());
  static const Regex kKey(
      R"((?m)(?:\A(?:\xEF\xBB\xBF)?(?:\s|#.*|---)*+|^)['"]?([\w-]+)['"]?::?(?:\s|$))");
  if (!file.document.problem()) return keys;
  for (const Regex::Groups& match : kKey.search_all(file.source.text())) keys.push_back(match[1]);
  return keys;
}

/// Whether the file has a single top-level key, and would be valid for some release of Spack if
/// that key were the section's name.
bool has_misnamed_section(const ConfigFile& file) {
  yaml::Node renamed = file.document.root();
  if (renamed.entries.size() != 1 || renamed.entries[0].value->kind < yaml::Node::Kind::List)
    return false;
  const yaml::Node key{.text = {file.section}};
  renamed.entries.front().key = &key;
  return std::ranges::none_of(validate(renamed, file.section, {}), [](const Violation& each) {
    return each.kind != Violation::Kind::RetiredKey;
  });
}

/// Whether parsing stops at a word such as `%ROOT%` or `@ROOT@`, which `sed` or CMake replaces.
bool stops_at_placeholder(const ConfigFile& file) {
  static const Regex kWord(R"((%%?|@@?)[A-Z][A-Z0-9_]*\1)");
  const std::string_view text = file.source.text();
  const std::size_t at = std::min<std::size_t>(file.document.problem()->span.begin, text.size());
  return kWord.search(text, at, Regex::Anchor::Start).has_value();
}

}  // namespace

ConfigFile::ConfigFile(const FileTree& files, const std::string& path, const std::string& boundary,
                       std::string_view section_name)
    : source(path, text_or_error(files, path, boundary, read_error)),
      document(source),
      section(section_name) {}

const yaml::Node& ConfigFile::sections() const {
  const yaml::Node& root = document.root();
  if (section != kEnvironment) return root;
  return root["env"] ? root["env"] : root[kEnvironment];
}

bool ConfigFile::suits_spack() const {
  return telling_keys(section) == nullptr || !read_error.empty() || document.problem() ||
         std::ranges::none_of(validate(document.root(), section, {}), &Violation::is_refused);
}

ConfigFile::Likeness ConfigFile::likeness() const {
  const std::string_view text = source.text();
  // Finds a template's `{{` or `{%`. Braces in a comment are ignored, and so is a `{{ }}` within
  // quotes unless it contains a quote, because those do not keep a file from parsing.
  static const Regex kPlaceholder(R"((?m)^[^#\n]*(?:\{%|\{\{[^}\n]*["'])|^[^#\n"']*\{\{)");
  if (document.problem() && (kPlaceholder.search(text) || stops_at_placeholder(*this))) {
    const auto is_spacks = [&](std::string_view key) {
      return section == kAnySection ? contains(section_names(), key) : key == section;
    };
    return std::ranges::any_of(top_keys(*this), is_spacks) ? Likeness::Template : Likeness::Foreign;
  }
  const bool is_named_for_spack = is_one_of(section, {kEnvironment, kIndexSection});
  if (!read_error.empty() || contains(text, std::string_view("\0", 1)))
    return is_named_for_spack ? Likeness::Sure : Likeness::Possible;
  const std::vector<std::string_view> keys = top_keys(*this);
  const auto has_section = [&](std::string_view name) {
    return std::ranges::any_of(keys, [&](auto key) { return edit_distance(key, name) <= 1; });
  };
  if (section == kAnySection) {
    const auto is_surely_there = [&](std::string_view name) {
      return contains(keys, name) && has_telling_key(text, name);
    };
    if (std::ranges::any_of(section_names(), is_surely_there)) return Likeness::Sure;
    const auto is_section = [](std::string_view key) { return contains(section_names(), key); };
    return !keys.empty() && std::ranges::all_of(keys, is_section) ? Likeness::Possible
                                                                  : Likeness::Foreign;
  }
  if (is_named_for_spack) {
    const bool has_specs = contains(keys, "specs") || (contains(keys, "env") && keys.size() == 1);
    return has_section(section) || has_specs || has_telling_key(text, section) ? Likeness::Sure
                                                                               : Likeness::Foreign;
  }
  if (!has_section(section) && !has_misnamed_section(*this)) return Likeness::Foreign;
  const bool is_sure =
      has_telling_key(text, section) ||
      (section == "packages" && std::ranges::any_of(sections()[section].entries, is_like_package));
  return is_sure ? Likeness::Sure : Likeness::Possible;
}

std::string_view section_of_named(const FileTree& files, const std::string& path,
                                  const std::string& boundary) {
  if (const std::string_view section = section_by_name(path); !section.empty()) return section;
  const ConfigFile file(files, path, boundary, kAnySection);
  return contains(top_keys(file), kEnvironment) ? kEnvironment : kAnySection;
}

std::string_view section_by_name(std::string_view path) {
  std::string_view name = file_name(path);
  if (name == kRepositoryIndex) return kIndexSection;
  if (!name.ends_with(".yaml")) return "";
  name.remove_suffix(std::string_view(".yaml").size());
  if (name == kEnvironment) return kEnvironment;
  if (name == kRepositorySection) return kRepositorySection;
  const auto found = std::ranges::find(section_names(), name);
  return found != section_names().end() ? *found : "";
}

}  // namespace spacklint::config
