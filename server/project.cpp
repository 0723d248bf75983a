#include "server/project.h"

#include "lint/source/path.h"

namespace spacklint::server {
namespace {

/// The project folder for the file at `path`: its git checkout, or else its repository, or else the
/// file's own folder.
std::string folder_for(const std::string& path) {
  if (std::string checkout = enclosing_checkout(path); !checkout.empty()) return checkout;
  const std::string root = enclosing_repository(DiskTree(), path);
  return root.empty() ? config::boundary_for(DiskTree(), path) : root;
}

}  // namespace

bool is_recipe(std::string_view path) { return file_name(path) == "package.py"; }

Project::Project(const Launch& launch, const std::string& path)
    : Project(launch, path, undivided(launch.settings, {folder_for(path)}, path)) {}

Project::Project(const Launch& launch, const std::string& path, const Part& part)
    : settings(part.settings),
      plan(part.plan(launch.settings, launch.jobs, launch.open_store())),
      baseline(settings.baseline.path.empty() ? Baseline() : read_baseline(settings.baseline)),
      workspace(disk, plan.for_workspace()),
      causes(workspace, plan),
      contexts_(
          workspace, [this](const std::string& each) { return plan.selection.excludes(each); },
          plan.uses_host) {
  // The settings and the baseline were not read through `disk`. Tell it of them, so that an edit
  // reloads the project.
  for (const std::string& file : {settings.baseline.path, launch.settings.config}) {
    if (!file.empty()) disk.kind(absolute_path(file));
  }
  for (std::string folder = parent_path(path); folder != "/"; folder = parent_path(folder)) {
    for (const std::string_view name : kSettingsNames) disk.kind(join_path(folder, name));
  }
}

std::string Project::key_for(const std::string& path) {
  std::string top = folder_for(path);
  for (std::string folder = parent_path(path); is_within(folder, top) && folder != top;
       folder = parent_path(folder)) {
    for (const std::string_view name : kSettingsNames) {
      if (DiskTree().kind(join_path(folder, name)) != FileKind::Missing) return folder;
    }
  }
  return top;
}

MemoryTree Project::with(const OpenTexts& texts) const {
  MemoryTree files(&disk);
  for (const auto& [path, text] : texts) files.write(path, text);
  return files;
}

const RecipeRef& Project::target_at(const std::string& path) {
  auto known = targets_.find(path);
  if (known == targets_.end()) known = targets_.emplace(path, workspace.target_for(path)).first;
  return known->second;
}

std::vector<config::Origin> Project::origins_with(const std::string& path, const FileTree& files) {
  const auto skipped = [this](const std::string& each) { return plan.selection.excludes(each); };
  if (!origins_) {
    origins_.emplace();
    for (const config::Origin& origin :
         config::FoundConfiguration(disk, plan.paths, skipped, plan.scopes).origins) {
      const config::Configuration configuration = origin.open(disk);
      for (const auto& layer : configuration.layers())
        origins_->emplace(layer.file->source.path(), origin);
    }
  }
  std::vector<config::Origin> found;
  for (auto [each, end] = origins_->equal_range(path); each != end; ++each)
    found.push_back(each->second);
  if (!found.empty() || config::section_by_name(path).empty()) return found;
  return config::FoundConfiguration(files, {path}, skipped, plan.scopes).origins;
}

const Index* Project::index_for(const std::string& path, const FileTree& files) {
  if (is_recipe(path)) return target_at(path).index;
  const std::vector<config::Origin> origins = origins_with(path, files);
  if (origins.empty()) return nullptr;
  return &contexts_.context_of(origins.front().open(files), origins.front().boundary)
              .catalog->index;
}

}  // namespace spacklint::server
