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

/// The saved files of one checkout under one settings file. It is replaced when one changes.
class Project {
 public:
  /// For the file at `path`. Throws Error.
  Project(const Launch& launch, const std::string& path);
  ~Project() { workspace.save_store(); }

  /// The same for all files that can share a project.
  static std::string key_for(const std::string& path);

  const StampedTree disk;
  const Settings settings;
  /// Its one path is the project's folder.
  const CheckPlan plan;
  const Baseline baseline;
  Workspace workspace;
  SiteCauses causes;

  /// The disk with the open files on top.
  MemoryTree with(const OpenTexts& texts) const;
  /// Throws Error for a recipe in a repository that cannot be used.
  const RecipeRef& target_at(const std::string& path);
  /// What a YAML file is checked as a part of; empty if it is not Spack's.
  std::vector<config::Origin> origins_with(const std::string& path, const FileTree& files);
  /// The packages that a file sees; null if it is not Spack's.
  const Index* index_for(const std::string& path, const FileTree& files);

 private:
  Project(const Launch& launch, const std::string& path, const Part& part);

  std::map<std::string, RecipeRef> targets_;
  /// By the paths of all their files.
  std::optional<std::multimap<std::string, config::Origin>> origins_;
  ConfigContexts contexts_;
};

}  // namespace spacklint::server
