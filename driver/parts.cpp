#include "driver/parts.h"

#include <map>

#include "driver/lookups.h"
#include "lint/base/strings.h"
#include "lint/source/git_change.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// A repository's `packages` folder and the package folders in it. They are searched for settings
/// files separately, since a Discovery does not enter them.
std::vector<std::string> package_folders(const FileTree& files, const std::string& root) try {
  const Repository repository(files, root);
  std::vector<std::string> folders = {repository.packages_directory()};
  // The builtin repository's thousands of package folders are skipped, since searching them would
  // take as long as a cached check.
  if (repository.is_builtin()) return folders;
  for (const DirectoryEntry& entry : files.list(folders[0])) {
    if (entry.kind == FileKind::Directory && !entry.is_link)
      folders.push_back(join_path(repository.packages_directory(), entry.name));
  }
  return folders;
} catch (const Error&) {
  // The check itself reports a repository that cannot be used.
  return {};
}

class Divider {
 public:
  /// The settings files are read from `files`.
  Divider(const SettingsRequest& request, const FileTree& files,
          const std::vector<std::string>& paths)
      : request_(request), files_(files), paths_(paths) {}

  std::vector<Part> run() && {
    std::map<std::string, std::string> nearest;
    for (const std::string& given : paths_) {
      const std::string path = absolute_path(given);
      const std::string folder = disk_.kind(path) == FileKind::Directory ? path : parent_path(path);
      const auto [known, is_new] = nearest.try_emplace(folder);
      if (is_new) known->second = settings_folder(files_, folder);
      add(known->second, given);
    }
    // NOLINTNEXTLINE(modernize-loop-convert): a search may add to `waiting_`.
    for (std::size_t i = 0; i < waiting_.size(); ++i) search(waiting_[i].first, waiting_[i].second);
    if (parts_.size() == 1) return std::move(parts_);
    sort_unique(repositories_);
    for (Part& part : parts_) part.division.repositories = repositories_;
    return std::move(parts_);
  }

 private:
  Part& add(const std::string& folder, const std::string& given) {
    const std::size_t number = std::ranges::find(parts_, folder, &Part::folder) - parts_.begin();
    if (number == parts_.size()) {
      parts_.push_back(undivided(request_, paths_, given));
      parts_.back().folder = folder;
      parts_.back().paths.clear();
    }
    parts_[number].paths.push_back(given);
    waiting_.emplace_back(number, absolute_path(given));
    return parts_[number];
  }

  /// The folders strictly below `path` that have settings, outer ones first.
  std::vector<std::string> settings_below(const std::string& path, const Selection& selection) {
    const std::string root = enclosing_repository(disk_, path);
    if (!root.empty()) repositories_.push_back(root);
    if (disk_.kind(path) != FileKind::Directory) return {};
    std::vector<std::string> candidates;
    std::vector<std::string> roots;
    if (!root.empty()) roots.push_back(root);
    if (root.empty() || !is_within(path, join_path(root, "packages"))) {
      Discovery found(files_, path, selection.exclusion_test());
      candidates = std::move(found.toml_files);
      roots.insert(roots.end(), found.repositories.begin(), found.repositories.end());
    } else if (file_name(path) != "packages") {
      return {};
    }
    sort_unique(roots);
    for (const std::string& each : roots) {
      for (const std::string& folder : package_folders(files_, each)) {
        for (const std::string_view name : kSettingsNames)
          candidates.push_back(join_path(folder, name));
      }
    }
    std::vector<std::string> folders;
    for (const std::string& file : candidates) {
      std::string folder = parent_path(file);
      if (folder != path && is_within(folder, path) && !selection.excludes(folder) &&
          is_settings_file(files_, file))
        folders.push_back(std::move(folder));
    }
    sort_unique(folders);
    // Repositories in folders with their own settings are left to the searches of those folders,
    // since those settings may exclude them.
    const Division below{.ceded = folders};
    std::ranges::copy_if(roots, std::back_inserter(repositories_),
                         [&](const std::string& each) { return !below.cedes(each); });
    return folders;
  }

  // NOLINTNEXTLINE(performance-unnecessary-value-param): `waiting_` grows meanwhile.
  void search(std::size_t number, std::string path) {
    for (const std::string& folder : settings_below(path, parts_[number].settings.selection)) {
      if (parts_[number].division.cedes(folder)) continue;
      parts_[number].division.ceded.push_back(folder);
      add(folder, folder).division.unnamed.push_back(folder);
    }
  }

  const SettingsRequest& request_;
  const FileTree& files_;
  const std::vector<std::string>& paths_;
  const DiskTree disk_{};
  std::vector<Part> parts_;
  /// The paths to search, each with the number of its part.
  std::vector<std::pair<std::size_t, std::string>> waiting_;
  std::vector<std::string> repositories_;
};

}  // namespace

CheckPlan Part::plan(const SettingsRequest& request, unsigned jobs, StoreAccess store) const {
  return {.paths = paths,
          .lookup_repositories = settings.repos,
          .selection = settings.selection,
          .jobs = jobs,
          .store = std::move(store),
          .spack_version = settings.spack_version,
          .uses_host = !request.isolated,
          .scopes = settings.scopes,
          .division = division};
}

Part undivided(const SettingsRequest& request, const std::vector<std::string>& paths,
               const std::string& start) {
  Part part{"", paths, load_settings(request, start)};
  std::vector<std::string>& repos = part.settings.repos;
  if (request.repos.empty() && !request.isolated) part.found_repos = further_lookups(paths, repos);
  repos.insert(repos.end(), part.found_repos.begin(), part.found_repos.end());
  part.settings.selection.foreign_folders = foreign_folders(paths, repos);
  return part;
}

std::vector<Part> divide(const SettingsRequest& request, const std::vector<std::string>& paths) {
  if (request.isolated || !request.config.empty())
    return {undivided(request, paths, paths.front())};
  if (request.config_from.empty()) return Divider(request, DiskTree(), paths).run();
  const Git git(absolute_path(paths.front()));
  return Divider(request, *tree_of_commit(git, request.config_from), paths).run();
}

}  // namespace spacklint
