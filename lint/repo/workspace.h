#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "lint/repo/index.h"
#include "lint/repo/layout.h"

namespace spacklint {

class FactStore;
class Loader;

/// A recipe to work on.
struct RecipeRef {
  std::string name;
  /// The path of the package's `package.py`. The file does not exist if the package's folder lacks
  /// one.
  std::string path;
  const Repository* repository = nullptr;
  /// The index in which the recipe's package names are looked up.
  const Index* index = nullptr;
};

/// The recipe at `path` among `targets`, which must be sorted by path. Null if there is none.
inline const RecipeRef* target_at(const std::vector<RecipeRef>& targets, const std::string& path) {
  const auto found = std::ranges::lower_bound(targets, path, {}, &RecipeRef::path);
  return found != targets.end() && found->path == path ? &*found : nullptr;
}

/// All that decides which repositories a Workspace has, and what each of them sees. The two sides
/// of a comparison are opened with one plan, so that nothing but their files can differ.
struct WorkspacePlan {
  /// The paths that the user named. The repositories there are checked, and can see each other.
  std::vector<std::string> paths{};
  /// The `--repo` folders.
  std::vector<std::string> lookup_repositories{};
  unsigned jobs = 1;
  /// The releases of Spack that the user stated. It is 0 if the repositories decide the target.
  api::Releases spack_version = 0;
  /// A test for the repositories and folders that should not be searched. It may be an empty
  /// function.
  PathTest skipped{};
  StoreAccess store{};
  /// The roots of repositories that another part of the run checks. This workspace sees them as if
  /// they were among `paths`.
  std::vector<std::string> company{};

  /// Returns a copy of this plan for an earlier state of the files. The copy lacks the `--repo`
  /// folders that were not usable then, and does not write to the cache.
  WorkspacePlan for_earlier(const FileTree& files) const;
};

/// The repositories of one run in one FileTree, and everything loaded from them. Owns all that a
/// Recipe points to. Safe to use from several threads, once the targets are found.
class Workspace {
 public:
  /// Throws Error if one of the plan's `--repo` folders holds no repository.
  Workspace(const FileTree& files, WorkspacePlan plan);
  ~Workspace();

  const WorkspacePlan& plan() const { return plan_; }

  /// The recipes at or below `paths`, sorted by path. Throws Error for a missing path, for a
  /// repository that cannot be used, and for a path without recipes unless `may_lack_recipes`
  /// allows that.
  std::vector<RecipeRef> find_targets(const std::vector<std::string>& paths,
                                      const PathTest& may_lack_recipes = {});

  /// Finds the recipes at or below `paths` in an earlier state of the files. Paths that were
  /// missing or unusable then are skipped.
  std::vector<RecipeRef> find_former_targets(const std::vector<std::string>& paths);

  /// Searches the folder at the absolute `path`. Returns null if `path` is a file, or lies among a
  /// repository's packages. Throws Error if that repository cannot be used.
  const Discovery* discover(const std::string& path);

  /// The recipe at the absolute path of a `package.py`, which need not exist yet. Throws Error.
  RecipeRef target_for(const std::string& path);

  /// What the recipes of `repository` can see.
  const Index& index_of(const Repository& repository);
  /// The index for the repository that holds `path`. Throws Error if there is none.
  const Index& index_at(const std::string& path);

  /// The index of this workspace's counterpart to `other`, a repository from another state of the
  /// files. Returns null if there is no usable counterpart.
  const Index* index_like(const Repository& other);

  /// An index of the repositories at the roots `before`, then the `--repo` ones, and then those at
  /// `after`. A repository that cannot be used, or whose namespace is taken, is left out.
  const Index& index_around(const std::vector<std::string>& before,
                            const std::vector<std::string>& after);

  /// The index for the working directory's repository, or else for the first `--repo`. Throws Error
  /// if there is neither.
  const Index& index_here();
  /// Whether the repository at `root` has package API 2, while the stated Spack or the builtin
  /// repository given by `--repo` is of 0.x. Such a repository is meant for another Spack.
  bool is_too_new(const std::string& root) const;
  /// The Spack that reads the index's repositories.
  api::Target target_of(const Index& index) const;

  const Recipe& load(const RecipeRef& target) const;
  const Recipe& load(const Repository& repository, const std::string& path) const;

  /// The repositories given by `--repo`, with the highest priority first.
  const std::vector<const Repository*>& lookup_repositories() const;
  const Loader& loader() const;
  const FactStore& facts() const;
  /// Keeps what this run has worked out for later runs, if the plan has a store.
  void save_store() const;
  const FileTree& files() const { return files_; }
  unsigned jobs() const { return plan_.jobs; }

 private:
  struct State;

  void add_repository(const Repository& repository, std::vector<RecipeRef>& targets);
  void add_lone_recipe(const std::string& path, std::vector<RecipeRef>& targets);
  void add_path(const std::string& path, std::vector<RecipeRef>& targets);
  const Repository& stand_in_for(const std::string& packages_directory);
  const std::vector<std::string>& checked_roots();
  void add_usable(const std::string& root, std::vector<const Repository*>& repositories) const;

  const FileTree& files_;
  WorkspacePlan plan_;
  std::unique_ptr<State> state_;
};

}  // namespace spacklint
