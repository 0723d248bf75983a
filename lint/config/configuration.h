#pragma once

#include <deque>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include <span>
#include "lint/config/config_file.h"

namespace spacklint::config {

/// The value that one configuration file gives for some key.
struct Value {
  const yaml::Node* key = nullptr;
  const yaml::Node* node = nullptr;
  /// False if the value might not apply, because that depends on a condition or on a file that
  /// could not be read.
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

  /// `paths` are the files to start from, highest priority first. Files outside the folder
  /// `boundary` are never read, and count as unknown. `scopes` are further folders, as for Spack's
  /// `-C`: each overrides the scopes before it and `paths`, and may lie anywhere.
  Configuration(const FileTree& files, const std::vector<std::string>& paths, std::string boundary,
                std::vector<std::string> scopes = {});

  /// The files that make up the configuration, highest priority first.
  const std::vector<Layer>& layers() const { return layers_; }
  const std::string& boundary() const { return boundary_; }
  /// The first of the paths that the configuration starts from. It is empty if only scopes were
  /// given.
  const std::string& first_path() const { return first_path_; }
  /// The file at `first_path()`, which must not be empty.
  const ConfigFile& first_file() const;
  /// The path where the environment's lockfile would be. It is empty unless the configuration
  /// starts from a `spack.yaml`.
  std::string lockfile_path() const;
  /// Whether the lockfile or one of the configuration's files is among `paths`, which must be
  /// sorted.
  bool reads_any(std::span<const std::string> paths) const;
  bool is_environment() const { return is_environment_; }
  /// False if some part of the configuration depends on the host, is missing, or cannot be read.
  bool is_complete() const { return is_complete_; }
  bool has_run_out() const { return has_run_out_; }
  const std::vector<const yaml::Node*>& missing_includes() const { return missing_includes_; }
  /// The includes that were not read because they are remote, have a variable, or lead out of the
  /// boundary.
  const std::vector<const yaml::Node*>& unread_includes() const { return unread_includes_; }

  /// The values that the files give for a path of keys, highest priority first, without those that
  /// are overridden. Lists and maps from several files are all returned, while a scalar overrides
  /// the values of lower priority.
  std::vector<Value> values(std::initializer_list<std::string_view> keys) const;
  /// Like `values`, but returns each item of a list as a value of its own.
  std::vector<Value> items(std::initializer_list<std::string_view> keys) const;
  /// The keys of all the maps at the path `keys`, sorted and without duplicates.
  std::vector<std::string_view> keys_of(std::initializer_list<std::string_view> keys) const;
  /// Whether a key on the path `keys` is written with `::`, which overrides the host's own
  /// configuration scopes.
  bool is_sealed(std::initializer_list<std::string_view> keys) const;

  /// The absolute path that a scalar names. Returns nothing for a URL, or for a path that depends
  /// on the host through `~` or a variable.
  std::optional<std::string> path_of(const yaml::Node& scalar) const;
  /// The name that findings use for one of the configuration's files: its path relative to the
  /// boundary if it lies there, and otherwise relative to the current folder.
  std::string name_of(const SourceFile& file) const;

 private:
  /// The boundary or scope folder that contains `path`, or an empty string if none does.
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
  std::vector<const yaml::Node*> unread_includes_;
  bool is_complete_ = true;
  bool has_run_out_ = false;
};

/// Whether a `when:` condition, which is a Python expression, holds. An absent one does. Returns
/// nothing unless it is plainly `True` or `False`.
std::optional<bool> truth_of(const yaml::Node& condition);

}  // namespace spacklint::config
