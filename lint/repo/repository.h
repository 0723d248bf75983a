#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/api/releases.h"
#include "lint/base/memo.h"
#include "lint/repo/repository_files.h"

namespace spacklint {

/// The nearest folder called `spack_repo` above `root`; empty if there is none.
std::string spack_repo_above(std::string_view root);

/// The namespace that API 2 gives a repository at `root`; empty if it is below no `spack_repo`.
std::string namespace_by_folders(std::string_view root);

/// A package repository, which is a folder with a `repo.yaml`. Recipes that lie in no repository
/// get a stand-in Repository.
class Repository {
 public:
  /// Reads `root/repo.yaml`. Throws Error if it is broken or its API is not supported.
  Repository(const FileTree& files, std::string root, const StoreAccess& store = {});
  /// Makes a stand-in whose packages are the folders of `packages_directory`. It reads files only
  /// below `root`.
  Repository(const FileTree& files, std::string root, std::string packages_directory);

  const RepositoryFiles& files() const { return files_; }

  const std::string& root() const { return root_; }
  const std::string& packages_directory() const { return packages_directory_; }
  /// The repository's namespace. It is empty for a stand-in.
  const std::string& name_space() const { return name_space_; }
  /// The major version of the package API: 1 or 2, and 0 for a stand-in.
  int api() const { return api_.major; }
  api::PackageApi package_api() const { return api_; }
  bool is_stand_in() const { return api() == 0; }
  /// Whether this is the stand-in for a single recipe, and not for a whole folder of packages.
  bool is_lone() const { return is_stand_in() && root_ != packages_directory_; }
  bool is_builtin() const { return name_space_ == "builtin"; }

  /// If this is the builtin repository in a checkout of Spack from between two releases, the
  /// later of those. Otherwise the set is empty.
  api::Releases coming_release() const { return coming_release_; }

  /// Whether there is such a folder beside `repo.yaml`.
  bool has_folder(std::string_view name) const;

  /// The package that a folder of this name holds.
  std::string package_name(std::string_view folder) const;
  std::string folder_name(std::string_view package) const;
  /// Where the recipe of a package would be.
  std::string recipe_path(std::string_view package) const;
  std::string recipe_in(std::string_view folder) const;
  bool has_package(std::string_view package) const;

  /// The folders that may hold a recipe, sorted.
  const std::vector<std::string>& folders() const;

 private:
  /// Whether the file system ignores the case of paths, as on macOS.
  bool ignores_case() const;

  std::string root_;
  RepositoryFiles files_;
  std::string packages_directory_;
  std::string name_space_;
  api::PackageApi api_{0, 0};
  api::Releases coming_release_ = 0;
  Memo<std::vector<std::string>> folders_;
  Memo<bool> packages_;
  Memo<bool> ignores_case_;
};

}  // namespace spacklint
