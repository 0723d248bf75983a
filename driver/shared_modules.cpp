#include "driver/shared_modules.h"

#include <filesystem>
#include <map>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/repo/layout.h"
#include "lint/repo/loader.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

bool is_module(const DirectoryEntry& entry) {
  return entry.kind == FileKind::File && entry.name.ends_with(".py") && entry.name != "package.py";
}

std::string_view stem_of(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.substr(0, name.rfind('.'));
}

/// Whether the link leads to a part of the checkout that neither holds `root` nor lies in it.
bool leads_aside(const std::string& link, const std::string& root) {
  std::error_code missing;
  const std::string target = std::filesystem::canonical(link, missing);
  const std::string checkout = enclosing_checkout(root);
  return !missing && !checkout.empty() && is_within(target, checkout) && !is_within(root, target) &&
         !is_within(target, root);
}

/// Adds the Python modules below `folder` that are outside the repository's packages.
void add_modules(const FileTree& files, const Repository& repository, const std::string& folder,
                 std::vector<std::string>& modules) {
  const bool is_nested = folder != repository.root() && is_repository(files, folder);
  if (folder == repository.packages_directory() || is_nested) return;
  for (const DirectoryEntry& entry : files.list(folder)) {
    if (entry.name.starts_with('.')) continue;
    std::string path = join_path(folder, entry.name);
    if (entry.kind == FileKind::Directory) {
      // Links to folders are followed only from the root, so that none can lead round in a circle.
      if (!entry.is_link || (folder == repository.root() && leads_aside(path, folder)))
        add_modules(files, repository, path, modules);
    } else if (is_module(entry)) {
      modules.push_back(std::move(path));
    }
  }
}

std::vector<std::string> modules_of(const FileTree& files, const Repository& repository) {
  std::vector<std::string> modules;
  // The root of a repository of API 1 is often that of a whole project, with scripts of all kinds.
  const std::string& root = repository.root();
  add_modules(files, repository, repository.api() == 2 ? root : join_path(root, "build_systems"),
              modules);
  return modules;
}

/// The modules in the recipe's folder that it imports. The others there are scripts or test data.
std::vector<std::string> helpers_of(const RecipeRef& target) {
  static const Regex kImport(R"((?m)^\s*(?:from|import)\s.*)");
  const RepositoryFiles& files = target.repository->files();
  const std::string folder = parent_path(target.path);
  std::vector<std::string> helpers;
  for (const DirectoryEntry& entry : files.tree().list(folder)) {
    if (!is_module(entry)) continue;
    const std::string text = files.read(target.path).text;
    if (std::ranges::any_of(kImport.search_all(text), [&](const Regex::Groups& line) {
          return count_word(line[0], stem_of(entry.name)) > 0;
        }))
      helpers.push_back(join_path(folder, entry.name));
  }
  return helpers;
}

/// The repositories that the run is about. One that holds only base classes has no target.
std::vector<const Repository*> repositories_of(Workspace& workspace,
                                               const std::vector<std::string>& paths,
                                               const std::vector<RecipeRef>& targets) {
  std::vector<std::string> roots;
  for (const std::string& path : paths) {
    roots.push_back(enclosing_repository(workspace.files(), path));
    if (const Discovery* found = workspace.discover(path))
      roots.insert(roots.end(), found->repositories.begin(), found->repositories.end());
  }
  std::vector<const Repository*> repositories;
  for (const std::string& root : roots) {
    if (!root.empty()) repositories.push_back(&workspace.loader().repository(root));
  }
  for (const RecipeRef& target : targets) {
    if (!target.repository->is_lone() && !contains(repositories, target.repository))
      repositories.push_back(target.repository);
  }
  sort_unique(repositories);
  return repositories;
}

}  // namespace

std::string module_name(const std::string& path, const Repository& repository) {
  const std::string inside = relative_path(path, repository.root());
  return repository.is_stand_in() ? inside : join_path(repository.name_space(), inside);
}

std::vector<RecipeRef> find_shared_modules(Checker& checker, const std::vector<std::string>& paths,
                                           const std::vector<RecipeRef>& targets) {
  Workspace& workspace = checker.workspace();
  // A hook may name thousands of recipes, and no module lies below one.
  std::vector<std::string> places;
  for (const std::string& given : paths) {
    if (file_name(given) != "package.py") places.push_back(absolute_path(given));
  }
  if (places.empty()) return {};
  std::map<std::string, const Repository*> holders;
  const auto add = [&](const std::vector<std::string>& found, const Repository* repository) {
    for (const std::string& path : found) {
      const auto covers_it = [&](const std::string& place) { return is_within(path, place); };
      if (std::ranges::any_of(places, covers_it) && !checker.plan().selection.excludes(path) &&
          !checker.plan().division.cedes(path))
        holders[path] = repository;
    }
  };
  for (const Repository* repository : repositories_of(workspace, places, targets))
    add(modules_of(workspace.files(), *repository), repository);
  for (const RecipeRef& target : targets) {
    if (!target.repository->is_builtin()) add(helpers_of(target), target.repository);
  }
  // A file that a recipe is a link to has been checked in full.
  for (const RecipeRef& target : targets) {
    std::error_code missing;
    if (!holders.empty() && !target.repository->is_builtin())
      holders.erase(std::filesystem::canonical(target.path, missing));
  }
  std::vector<RecipeRef> modules;
  modules.reserve(holders.size());
  for (const auto& [path, repository] : holders) {
    modules.push_back(
        {module_name(path, *repository), path, repository, &workspace.index_of(*repository)});
  }
  return modules;
}

std::vector<RecipeRef> counterparts_in(Checker& other, const std::vector<RecipeRef>& modules) {
  std::vector<RecipeRef> found;
  for (const RecipeRef& module : modules) {
    const Index* index = other.workspace().index_like(*module.repository);
    if (index != nullptr && other.workspace().files().kind(module.path) == FileKind::File)
      found.push_back({module.name, module.path, index->repositories().front(), index});
  }
  return found;
}

}  // namespace spacklint
