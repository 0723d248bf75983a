#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "driver/config_context.h"
#include "driver/parts.h"
#include "driver/site_causes.h"
#include "server/serve.h"
#include "server/stamped_tree.h"

namespace spacklint::server {

/// The texts of the open files, by path.
using OpenTexts = std::map<std::string, std::string>;

bool is_recipe(std::string_view path);

/// The saved files of one checkout under one settings file. The server replaces the Project when
/// one of those files changes.
class Project {
 public:
  /// Loads the project that the file at `path` belongs to. Throws Error.
  Project(const Launch& launch, const std::string& path);
  ~Project() { workspace.save_store(); }

  /// A key that is the same for all files that can share a project.
  static std::string key_for(const std::string& path);

  const StampedTree disk;
  const Settings settings;
  /// The plan for checking the project. Its only path is the project's folder.
  const CheckPlan plan;
  const Baseline baseline;
  Workspace workspace;
  SiteCauses causes;

  /// The files on disk, with the editor's texts in place of those that are open.
  MemoryTree with(const OpenTexts& texts) const;
  /// Throws Error for a recipe in a repository that cannot be used.
  const RecipeRef& target_at(const std::string& path);
  /// The environments and configuration scopes that include the YAML file at `path`; empty if the
  /// file is not Spack's.
  std::vector<config::Origin> origins_with(const std::string& path, const FileTree& files);
  /// The index of the packages that the file at `path` can see; null if the file is not Spack's.
  const Index* index_for(const std::string& path, const FileTree& files);

 private:
  Project(const Launch& launch, const std::string& path, const Part& part);

  std::map<std::string, RecipeRef> targets_;
  /// The project's environments and scopes, each listed under the path of every file that it
  /// includes.
  std::optional<std::multimap<std::string, config::Origin>> origins_;
  ConfigContexts contexts_;
};

}  // namespace spacklint::server
