#include "driver/shared_modules.h"

#include <filesystem>
#include <set>

#include "lint/base/strings.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// Adds the Python modules below `folder` that are outside the repository's packages.
void add_modules(const FileTree& files, const Repository& repository, const std::string& folder,
                 std::vector<std::string>& modules) {
  if (folder == repository.packages_directory()) return;
  for (const DirectoryEntry& entry : files.list(folder)) {
    if (entry.is_link || entry.name.starts_with('.')) continue;
    std::string path = join_path(folder, entry.name);
    if (entry.kind == FileKind::Directory) {
      add_modules(files, repository, path, modules);
    } else if (entry.name.ends_with(".py") && entry.name != "package.py") {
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

bool is_assigned(const Assignment& assignment, const std::string& path) {
  if (assignment.changed != nullptr) return contains(*assignment.changed, path);
  // Many repositories have an empty `__init__.py`, so only an edit of one is worth a note.
  return file_name(path) != "__init__.py" &&
         std::ranges::any_of(assignment.paths, [&](const auto& given) {
           return is_within(path, absolute_path(given));
         });
}

}  // namespace

std::vector<Finding> notes_on_shared_modules(const FileTree& files, const Assignment& assignment,
                                             const std::vector<RecipeRef>& targets) {
  std::set<const Repository*> seen;
  std::set<std::string> paths;
  for (const RecipeRef& target : targets) {
    const Repository& repository = *target.repository;
    if (repository.is_lone() || (repository.is_builtin() && assignment.changed == nullptr) ||
        !seen.insert(&repository).second)
      continue;
    for (std::string& path : modules_of(files, repository)) {
      if (is_assigned(assignment, path)) paths.insert(std::move(path));
    }
  }
  // A file that a recipe is a link to has been checked in full.
  for (const RecipeRef& target : targets) {
    std::error_code missing;
    if (!paths.empty()) paths.erase(std::filesystem::canonical(target.path, missing));
  }
  std::vector<Finding> notes;
  notes.reserve(paths.size());
  for (const std::string& path : paths) {
    notes.push_back(not_checked(
        relative_path(path), Location::of_path(path),
        "the directives and methods of this file were checked only for what they do to recipes",
        "--extend-select graph finds more of their faults"));
  }
  return notes;
}

}  // namespace spacklint
