#include "lint/config/configuration.h"

#include "lint/base/invariant.h"
#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/config/schema.h"
#include "lint/source/path.h"
#include "lint/spec/architecture.h"

namespace spacklint::config {

using yaml::Node;

std::optional<bool> truth_of(const Node& condition) {
  const std::string_view text = trim(condition.text.value);
  if (!condition || text == "True") return true;
  return text == "False" ? std::optional(false) : std::nullopt;
}

Configuration::Configuration(const FileTree& files, const std::vector<std::string>& paths,
                             std::string boundary, std::vector<std::string> scopes)
    : files_(files), boundary_(std::move(boundary)), scopes_(std::move(scopes)) {
  if (!paths.empty()) {
    first_path_ = paths.front();
    is_environment_ = section_of_named(files, first_path_, boundary_) == kEnvironment;
  }
  for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) add_scope(*scope, true);
  for (const std::string& path : paths)
    add_file(path, section_of_named(files, path, boundary_), true);
  for (Layer& layer : layers_) layer.is_included = !contains(paths, layer.file->source.path());
}

const ConfigFile& Configuration::first_file() const {
  const auto found = std::ranges::find(loaded_, first_path_,
                                       [](const ConfigFile& each) { return each.source.path(); });
  SPACKLINT_ASSERT(found != loaded_.end());
  return *found;
}

std::string Configuration::lockfile_path() const {
  const bool has_one = is_environment_ && file_name(first_path_) == "spack.yaml";
  return has_one ? join_path(parent_path(first_path_), kLockfile) : "";
}

std::string_view Configuration::boundary_of(const std::string& path) const {
  if (is_within(path, boundary_)) return boundary_;
  const auto found =
      std::ranges::find_if(scopes_, [&](const std::string& each) { return is_within(path, each); });
  return found != scopes_.end() ? *found : std::string_view();
}

void Configuration::add_file(const std::string& path, std::string_view section, bool is_certain) {
  if (std::ranges::any_of(loaded_, [&](const auto& each) { return each.source.path() == path; }))
    return;
  if (loaded_.size() >= limits::kConfigurationFiles && path != first_path_) {
    is_complete_ = false;
    has_run_out_ = true;
    return;
  }
  const ConfigFile& file =
      loaded_.emplace_back(files_, path, std::string(boundary_of(path)), section);
  // If an earlier file could not be read, this file is uncertain, because the earlier one has a
  // higher priority and may override it.
  layers_.push_back({&file, is_certain && is_complete_});
  if (!file.read_error.empty() || file.document.problem()) is_complete_ = false;
  for (const Node* item : file.sections()["include"].items) add_include(*item, is_certain);
}

void Configuration::add_scope(const std::string& folder, bool is_certain) {
  const std::vector<DirectoryEntry> entries = files_.list(folder);
  for (const DirectoryEntry& entry : entries) {
    if (entry.kind == FileKind::Directory && !entry.is_link &&
        contains(platform_names(), entry.name))
      add_scope(join_path(folder, entry.name), false);
  }
  // Add `include.yaml` last, because what a scope includes has a lower priority than all of its own
  // files.
  for (const bool is_include : {false, true}) {
    for (const DirectoryEntry& entry : entries) {
      const std::string_view section = section_by_name(entry.name);
      if (contains(section_names(), section) && (section == "include") == is_include)
        add_file(join_path(folder, entry.name), section, is_certain);
    }
  }
}

void Configuration::add_include(const Node& item, bool is_certain) {
  const std::optional<bool> applies = truth_of(item["when"]);
  if (applies == false) return;
  const Node& named = item.is_string() ? item : item["path"];
  const std::optional<std::string> path = named.is_string() ? path_of(named) : std::nullopt;
  if (!path || boundary_of(*path).empty() || contains(*path, "/.git/")) {
    unread_includes_.push_back(named ? &named : &item);
    is_complete_ = false;
    return;
  }
  is_certain = is_certain && applies.has_value();
  const FileKind kind = files_.kind(*path);
  if (kind == FileKind::Directory) {
    add_scope(*path, is_certain);
  } else if (kind == FileKind::File && (path->ends_with(".yaml") || path->ends_with(".yml"))) {
    const bool is_environment = file_name(*path) == "spack.yaml";
    add_file(*path, is_environment ? kEnvironment : kAnySection, is_certain);
  } else if (kind != FileKind::Missing) {
    is_complete_ = false;
  } else if (!item["optional"].is_boolean(true)) {
    missing_includes_.push_back(&named);
    is_complete_ = false;
  }
}

std::optional<std::string> Configuration::path_of(const Node& scalar) const {
  std::string path(scalar.text.value);
  for (const std::string_view variable : {"${env}", "$env", "${ENV}", "$ENV"}) {
    if (is_environment() && (path == variable || path.starts_with(std::string(variable) + "/")))
      path.replace(0, variable.size(), parent_path(first_path_));
  }
  if (path.starts_with('~') || contains(path, "$") || contains(path, "://")) return std::nullopt;
  if (!path.starts_with('/')) path = join_path(parent_path(scalar.place.file->path()), path);
  return absolute_path(path);
}

std::string Configuration::name_of(const SourceFile& file) const {
  if (!is_within(file.path(), boundary_)) return relative_path(file.path());
  return file.path().substr(join_path(boundary_, "").size());
}

std::vector<Value> Configuration::values(std::initializer_list<std::string_view> keys) const {
  std::vector<Value> found;
  bool may_be_hidden = false;
  for (const Layer& layer : layers_) {
    Value value{nullptr, &layer.file->sections(), layer.is_certain && !may_be_hidden};
    bool hides_the_rest = false;
    for (const std::string_view key : keys) {
      const Node::Entry* entry = value.node->entry(key);
      value.node = &(*value.node)[key];
      value.key = entry != nullptr ? entry->key : nullptr;
      hides_the_rest = hides_the_rest || (entry != nullptr && entry->key->overrides);
    }
    if (*value.node) {
      // Values of different YAML kinds are not merged: the one of higher priority replaces the
      // other.
      if (!found.empty() && found.back().node->kind != value.node->kind) {
        if (found.back().is_certain) break;
        value.is_certain = false;
      }
      found.push_back(value);
      hides_the_rest = hides_the_rest || value.node->kind < Node::Kind::List;
    }
    if (hides_the_rest && layer.is_certain) break;
    may_be_hidden = may_be_hidden || hides_the_rest;
  }
  return found;
}

std::vector<Value> Configuration::items(std::initializer_list<std::string_view> keys) const {
  std::vector<Value> found;
  for (const Value& value : values(keys)) {
    for (const Node* item : value.node->as_list())
      found.push_back({value.key, item, value.is_certain});
  }
  return found;
}

std::vector<std::string_view> Configuration::keys_of(
    std::initializer_list<std::string_view> keys) const {
  std::vector<std::string_view> names;
  for (const Value& value : values(keys)) {
    for (const Node::Entry& entry : value.node->entries) names.push_back(entry.name());
  }
  sort_unique(names);
  return names;
}

bool Configuration::is_sealed(std::initializer_list<std::string_view> keys) const {
  return std::ranges::any_of(layers_, [&](const Layer& layer) {
    const Node* node = &layer.file->sections();
    for (const std::string_view key : keys) {
      const Node::Entry* entry = node->entry(key);
      if (entry != nullptr && entry->key->overrides) return layer.is_certain;
      node = &(*node)[key];
    }
    return false;
  });
}

bool Configuration::reads_any(std::span<const std::string> paths) const {
  return std::ranges::binary_search(paths, lockfile_path()) ||
         std::ranges::any_of(layers(), [&](const Layer& layer) {
           return std::ranges::binary_search(paths, layer.file->source.path());
         });
}

}  // namespace spacklint::config
