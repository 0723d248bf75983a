#include "lint/repo/layout.h"

#include <unistd.h>
#include <cerrno>
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/repo/repository.h"
#include "lint/source/path.h"
#include "lint/yaml/document.h"

namespace spacklint {
namespace {

/// The text of the file `name` in `folder`, or an empty string if it cannot be read.
std::string text_in(const FileTree& files, const std::string& folder, std::string_view name) {
  try {
    return files.read(join_path(folder, name), folder);
  } catch (const ReadError&) {
    return "";
  }
}

/// Whether the subfolders of `directory` hold Python files, but none holds a `package.py`.
bool holds_other_objects(const FileTree& files, const std::string& directory) {
  bool has_python = false;
  for (const DirectoryEntry& folder : files.list(directory)) {
    for (const DirectoryEntry& file : files.list(join_path(directory, folder.name))) {
      if (file.name == "package.py") return false;
      has_python = has_python || file.name.ends_with(".py");
    }
  }
  return has_python;
}

/// Whether the folder's `repo.yaml` belongs to a tool that descends from Spack, such as Ramble.
/// Such tools use the same file for their own objects, and also call their first repository
/// `builtin`.
bool is_another_tools(const FileTree& files, const std::string& folder, const std::string& text) {
  const SourceFile file("", text);
  const yaml::Document document(file);
  const yaml::Node& repo = document.root()["repo"];
  if (!repo || repo["api"]) return false;
  const yaml::Node& named = repo["subdirectory"];
  const std::string objects =
      absolute_path(join_path(folder, named ? named.text.value : "packages"));
  if (!is_within(objects, folder)) return false;
  if (files.kind(objects) == FileKind::Directory) return holds_other_objects(files, objects);
  // The folder of packages is missing. That is normal for a new repository, as git keeps no empty
  // folder, but not for Spack's builtin one.
  return repo["namespace"] && repo["namespace"].text.value == "builtin";
}

/// Whether the folder has a recipe whose class is named as the folder is.
bool has_own_recipe(const FileTree& files, const std::string& folder) {
  const auto letters = [](std::string_view name) {
    return to_lower(replace_all(replace_all(name, "-", ""), "_", ""));
  };
  static const Regex kClass(R"((?m)^class\s+(\w+))");
  const std::string text = text_in(files, folder, "package.py");
  return is_like_recipe(folder, text) &&
         std::ranges::any_of(kClass.search_all(text), [&](const Regex::Groups& match) {
           return letters(match[1]) == letters(file_name(folder));
         });
}

}  // namespace

bool is_repository(const FileTree& files, const std::string& folder) {
  if (files.kind(join_path(folder, "repo.yaml")) == FileKind::Missing) return false;
  static const Regex kSection(R"((?s)\brepo['"]?\s*:.*\b(?:namespace|api|subdirectory)\b)");
  const bool has_packages = files.kind(join_path(folder, "packages")) == FileKind::Directory;
  // Spack does not read a copy of `repo.yaml` that lies among a repository's packages.
  if (!has_packages && file_name(folder) == "packages" && is_repository(files, parent_path(folder)))
    return false;
  const std::string text = text_in(files, folder, "repo.yaml");
  if (has_packages && !contains(text, "subdirectory")) return true;
  return (has_packages || kSection.search(text)) && !is_another_tools(files, folder, text);
}

std::string enclosing_repository(const FileTree& files, std::string path) {
  for (; !is_repository(files, path); path = parent_path(path)) {
    if (path == "/") return "";
  }
  return path;
}

std::vector<std::string> indexed_repositories(const FileTree& files, const std::string& folder) {
  std::vector<std::string> roots;
  if (files.kind(join_path(folder, kRepositoryIndex)) == FileKind::Missing) return roots;
  const SourceFile file("", text_in(files, folder, kRepositoryIndex));
  const yaml::Document document(file);
  for (const yaml::Node* item : document.root()["repo_index"]["paths"].items) {
    std::string root = absolute_path(join_path(folder, item->text.value));
    if (is_within(root, folder) && is_repository(files, root) && !contains(roots, root))
      roots.push_back(std::move(root));
  }
  return roots;
}

std::vector<std::string> sibling_repositories(const FileTree& files, const std::string& root) {
  const std::string top = enclosing_checkout(root);
  std::vector<std::string> found;
  for (std::string folder = root; !contains(found, root); folder = parent_path(folder)) {
    found = indexed_repositories(files, folder);
    if (folder == top || folder == "/") break;
  }
  const std::string shared = spack_repo_above(root);
  if (!contains(found, root)) {
    found.clear();
    if (top.size() < shared.size()) {
      found = Discovery(files, shared).repositories;
    } else if (!top.empty() && top != root) {
      for (const DirectoryEntry& entry : files.list(parent_path(root))) {
        const std::string folder = join_path(parent_path(root), entry.name);
        if (!entry.is_link && is_repository(files, folder)) found.push_back(folder);
      }
    }
  }
  std::erase(found, root);
  return found;
}

bool is_like_recipe(const std::string& path, std::string_view text) {
  static const Regex kMark(R"((?m)^(?:from|import) spack|^class \w+\(.*Package\b)");
  return !contains(path, "/lib/spack/spack/") && kMark.search(text);
}

bool holds_packages(const FileTree& files, const std::string& folder) {
  if (file_name(folder) == "packages") return true;
  // A folder outside any checkout and the working directory, such as /tmp, may hold unrelated
  // recipes.
  if (enclosing_checkout(folder).empty() && !is_within(folder, absolute_path("."))) return false;
  std::size_t recipes = 0;
  return std::ranges::any_of(files.list(folder), [&](const DirectoryEntry& entry) {
    return entry.kind == FileKind::Directory && !entry.is_link &&
           has_own_recipe(files, join_path(folder, entry.name)) && ++recipes > 1;
  });
}

Discovery::Discovery(const FileTree& files, const std::string& folder, const PathTest& skipped) {
  search(
      files, folder, skipped ? skipped : [](const std::string&) { return false; }, false);
}

void Discovery::search(const FileTree& files, const std::string& folder, const PathTest& skipped,
                       bool is_indexed) {
  const std::vector<DirectoryEntry> entries = files.list(folder);
  if (entries.empty() && ::access(folder.c_str(), R_OK | X_OK) != 0 && errno == EACCES)
    unreadable.push_back(folder);
  const auto has = [&](std::string_view name) {
    return std::ranges::count(entries, name, &DirectoryEntry::name) > 0;
  };
  if (has(".gitmodules")) {
    static const Regex kPath(R"((?m)^\s*path\s*=\s*(.*\S))");
    const std::string text = text_in(files, folder, ".gitmodules");
    for (const Regex::Groups& match : kPath.search_all(text)) {
      std::string path = absolute_path(join_path(folder, match[1]));
      if (is_within(path, folder) && !skipped(path) && files.kind(path) == FileKind::Directory &&
          files.list(path).empty())
        empty_submodules.push_back(std::move(path));
    }
  }
  const auto add = [&](const std::string& root) {
    if (!skipped(root) && !contains(repositories, root)) repositories.push_back(root);
  };
  if (has(kRepositoryIndex)) {
    const std::vector<std::string> listed = indexed_repositories(files, folder);
    std::ranges::for_each(listed, add);
    is_indexed = is_indexed || !listed.empty();
  }
  const bool is_root = has("repo.yaml") && is_repository(files, folder);
  if (is_root && is_indexed && !has(kRepositoryIndex) && !contains(repositories, folder))
    return unlisted.push_back(folder);
  if (is_root) {
    add(folder);
  } else if (has("repo.yaml")) {
    static const Regex kBuiltin(R"((?m)\bnamespace:\s*['"]?builtin['"]?\s*(?:[,}#]|$))");
    if (kBuiltin.search(text_in(files, folder, "repo.yaml"))) namesakes.push_back(folder);
  }
  for (const DirectoryEntry& entry : entries) {
    if (is_root && entry.name == "packages") continue;
    std::string path = join_path(folder, entry.name);
    if (entry.name.starts_with('.')) {
      if (entry.kind == FileKind::Directory && !entry.is_link && !skipped(path))
        hidden_folders.push_back(std::move(path));
    } else if (entry.kind == FileKind::Directory) {
      // Spack's own tests are skipped, because they have files that are wrong on purpose.
      const bool is_spacks_own = path.ends_with("/lib/spack/spack/test");
      if (!entry.is_link && !is_spacks_own && !skipped(path))
        search(files, path, skipped, is_indexed);
    } else if (entry.name == "package.py") {
      lone_recipes.push_back(std::move(path));
    } else if ((entry.name.ends_with(".yaml") || entry.name.ends_with(".yml")) && !skipped(path)) {
      yaml_files.push_back(std::move(path));
    } else if (entry.name.ends_with(".toml")) {
      toml_files.push_back(std::move(path));
    }
  }
}

}  // namespace spacklint
