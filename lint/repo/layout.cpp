#include "lint/repo/layout.h"

#include <unistd.h>
#include <cerrno>
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "lint/yaml/document.h"

namespace spacklint {
namespace {

/// Empty if it cannot be read.
std::string text_in(const FileTree& files, const std::string& folder, std::string_view name) {
  try {
    return files.read(join_path(folder, name), folder);
  } catch (const ReadError&) {
    return "";
  }
}

bool has_git(const std::string& folder) {
  return DiskTree().kind(join_path(folder, ".git")) != FileKind::Missing;
}

}  // namespace

bool is_repository(const FileTree& files, const std::string& folder) {
  if (files.kind(join_path(folder, "repo.yaml")) == FileKind::Missing) return false;
  static const Regex kSection(R"((?s)\brepo['"]?\s*:.*\b(?:namespace|api|subdirectory)\b)");
  return files.kind(join_path(folder, "packages")) == FileKind::Directory ||
         kSection.search(text_in(files, folder, "repo.yaml"));
}

std::string enclosing_repository(const FileTree& files, std::string path) {
  for (; !is_repository(files, path); path = parent_path(path)) {
    if (path == "/") return "";
  }
  return path;
}

std::string enclosing_checkout(std::string path) {
  for (; !has_git(path); path = parent_path(path)) {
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
  const std::size_t shared = root.rfind("/spack_repo/");
  if (!contains(found, root)) {
    found.clear();
    if (shared != std::string::npos && top.size() <= shared) {
      found = Discovery(files, root.substr(0, shared) + "/spack_repo").repositories;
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
  if (is_root) add(folder);
  for (const DirectoryEntry& entry : entries) {
    if (entry.name.starts_with('.') || (is_root && entry.name == "packages")) continue;
    std::string path = join_path(folder, entry.name);
    if (entry.kind == FileKind::Directory) {
      // The tests of a copy of Spack have files that are wrong on purpose.
      const bool is_spacks_own = path.ends_with("/lib/spack/spack/test");
      if (!entry.is_link && !is_spacks_own && !skipped(path))
        search(files, path, skipped, is_indexed);
    } else if (entry.name == "package.py") {
      lone_recipes.push_back(std::move(path));
    } else if (entry.name.ends_with(".yaml") && !skipped(path)) {
      yaml_files.push_back(std::move(path));
    }
  }
}

}  // namespace spacklint
