#pragma once

#include <deque>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include <span>
#include "lint/config/config_file.h"

namespace spacklint::config {

/// What one file gives for some key.
struct Value {
  const yaml::Node* key = nullptr;
  const yaml::Node* node = nullptr;
  /// False if a condition, or a file that could not be read, decides whether it counts.
  bool is_certain = true;
};

/// An environment, or the files of one scope, with all that they include.
class Configuration {
 public:
  struct Layer {
    const ConfigFile* file;
    bool is_certain;
    bool is_included = true;
  };

  /// `paths` are the files to start from, highest priority first. What lies outside `boundary` is
  /// never read, and counts as unknown. `scopes` are further folders, as for Spack's `-C`: each
  /// overrides those before it and `paths`, and may lie anywhere.
  Configuration(const FileTree& files, const std::vector<std::string>& paths, std::string boundary,
                std::vector<std::string> scopes = {});

  /// Highest priority first.
  const std::vector<Layer>& layers() const { return layers_; }
  const std::string& boundary() const { return boundary_; }
  /// Empty if there are only scopes.
  const std::string& first_path() const { return first_path_; }
  /// The file at the first of the paths, of which there has to be one.
  const ConfigFile& first_file() const;
  /// Where an environment's lockfile would be; empty for a scope.
  std::string lockfile_path() const;
  /// Whether the lockfile or one of the layers is at one of these paths, which are sorted.
  bool reads_any(std::span<const std::string> paths) const;
  bool is_environment() const { return is_environment_; }
  /// False if some of it needs the host, is missing, or cannot be read.
  bool is_complete() const { return is_complete_; }
  bool has_run_out() const { return has_run_out_; }
  const std::vector<const yaml::Node*>& missing_includes() const { return missing_includes_; }
  /// The first include that is remote, has a variable, or leads out of the boundary; null if none
  /// does.
  const yaml::Node* unread_include() const { return unread_include_; }

  /// What the files give for a path of keys, highest priority first, without what is overridden.
  /// Only lists and maps add up.
  std::vector<Value> values(std::initializer_list<std::string_view> keys) const;
  /// The same, with each list taken apart.
  std::vector<Value> items(std::initializer_list<std::string_view> keys) const;
  /// The keys of the maps there, each once.
  std::vector<std::string_view> keys_of(std::initializer_list<std::string_view> keys) const;
  /// Whether a `::` on the way there shuts out the scopes of the host.
  bool is_sealed(std::initializer_list<std::string_view> keys) const;

  /// The absolute path that a scalar names; nothing if that needs the host.
  std::optional<std::string> path_of(const yaml::Node& scalar) const;
  /// What findings call one of its files: the path below the boundary, if it lies there.
  std::string name_of(const SourceFile& file) const;

 private:
  /// The boundary or the scope that holds `path`; empty if none does.
  std::string_view boundary_of(const std::string& path) const;
  void add_file(const std::string& path, std::string_view section, bool is_certain);
  void add_scope(const std::string& folder, bool is_certain);
  void add_include(const yaml::Node& item, bool is_certain);

  const FileTree& files_;
  std::string boundary_;
  std::vector<std::string> scopes_;
  std::string first_path_;
  bool is_environment_ = false;
  std::deque<ConfigFile> loaded_;
  std::vector<Layer> layers_;
  std::vector<const yaml::Node*> missing_includes_;
  const yaml::Node* unread_include_ = nullptr;
  bool is_complete_ = true;
  bool has_run_out_ = false;
};

/// Whether a `when:`, which is Python, holds; nothing if only the host can tell.
std::optional<bool> truth_of(const yaml::Node& condition);

}  // namespace spacklint::config
