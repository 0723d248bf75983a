#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lint/source/checkout.h"
#include "lint/source/file_tree.h"

/// Finds where repositories lie in a tree of folders, without opening a `Repository`.
namespace spacklint {

constexpr std::string_view kRepositoryIndex = "spack-repo-index.yaml";

using PathTest = std::function<bool(const std::string& path)>;

/// Whether the folder has a `repo.yaml` that is meant for Spack, and not another tool's.
bool is_repository(const FileTree& files, const std::string& folder);
/// The root of the repository that holds `path`, or "".
std::string enclosing_repository(const FileTree& files, std::string path);
/// The repositories that the folder's `spack-repo-index.yaml` names, in its order.
std::vector<std::string> indexed_repositories(const FileTree& files, const std::string& folder);

/// The other repositories that are kept together with the one at `root`, and so are assumed to be
/// used with it. They are listed in the same `spack-repo-index.yaml`, share its `spack_repo`
/// folder, or lie beside it in its checkout.
std::vector<std::string> sibling_repositories(const FileTree& files, const std::string& root);

/// Whether a `package.py` outside any repository is a recipe. Other Python projects use that name.
bool is_like_recipe(const std::string& path, std::string_view text);

/// Whether a folder with no `repo.yaml` above it holds the packages of one repository. It does if
/// it is called `packages`, or if several of its subfolders have a recipe whose class matches their
/// name.
bool holds_packages(const FileTree& files, const std::string& folder);

/// The repositories, recipes and configuration files at or below a folder. The search does not
/// enter hidden folders, symbolic links, the `packages` folders of repositories, or paths for which
/// `skipped` is true.
struct Discovery {
  Discovery(const FileTree& files, const std::string& folder, const PathTest& skipped = {});

  /// The roots of the repositories. Those that a `spack-repo-index.yaml` lists come first.
  std::vector<std::string> repositories;
  /// The repositories below a `spack-repo-index.yaml` that does not list them, such as mocks for
  /// tests. The search does not enter them.
  std::vector<std::string> unlisted;
  /// The folders whose `repo.yaml` belongs to another tool, but has the namespace `builtin`.
  std::vector<std::string> namesakes;
  /// The files called `package.py` outside the folder `packages` of any repository.
  std::vector<std::string> lone_recipes;
  std::vector<std::string> yaml_files;
  std::vector<std::string> toml_files;
  /// The hidden folders that the search met, and did not enter.
  std::vector<std::string> hidden_folders;
  /// The folders that the system would not list.
  std::vector<std::string> unreadable;
  /// The submodules that are not checked out.
  std::vector<std::string> empty_submodules;

 private:
  void search(const FileTree& files, const std::string& folder, const PathTest& skipped,
              bool is_indexed);
};

}  // namespace spacklint
