#pragma once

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
  /// Its `package.py`, which is missing for a package folder without one.
  std::string path;
  const Repository* repository = nullptr;
  /// What its names are looked up in.
  const Index* index = nullptr;
};

/// All that decides which repositories a Workspace has, and what each of them sees. The two sides
/// of a comparison are opened with one plan, so that nothing but their files can differ.
struct WorkspacePlan {
  /// What the user named. The repositories there are under check, and see each other.
  std::vector<std::string> paths{};
  /// The `--repo` folders.
  std::vector<std::string> lookup_repositories{};
  unsigned jobs = 1;
  /// The target that the user stated; none if it follows from the repositories.
  api::Releases spack_version = 0;
  /// No repository or folder that it accepts is searched. It may be empty.
  PathTest skipped{};
  StoreAccess store{};
  /// The roots of further repositories that count as under check, since another part of the run
  /// checks them.
  std::vector<std::string> company{};

  /// This plan for an earlier state of the files. It lacks the `--repo` folders that were not
  /// there, and only reads the store.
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

  /// The recipes at or below `paths`, sorted by path.
  /// Throws Error for a missing path, a repository that cannot be used, or a path with no recipes
  /// that is not one of those that `may_lack_recipes`.
  std::vector<RecipeRef> find_targets(const std::vector<std::string>& paths,
                                      const PathTest& may_lack_recipes = {});

  /// The same for an earlier state of the files, in which any of `paths` may have been missing or
  /// unusable.
  std::vector<RecipeRef> find_former_targets(const std::vector<std::string>& paths);

  /// What lies below the absolute `path`; null if it is a file or lies among a repository's
  /// packages. Throws Error if that repository cannot be used.
  const Discovery* discover(const std::string& path);

  /// The recipe at the absolute path of a `package.py`, which need not exist yet. Throws Error.
  RecipeRef target_for(const std::string& path);

  /// The index for the repository that holds `path`. Throws Error if there is none.
  const Index& index_at(const std::string& path);

  /// The index for what is `other` in another state of the files; null if this state has no such
  /// repository that can be used.
  const Index* index_like(const Repository& other);

  /// The index of the repositories at the roots `before`, those to look up, and those `after`.
  /// One that cannot be used, or whose namespace is taken, is left out.
  const Index& index_around(const std::vector<std::string>& before,
                            const std::vector<std::string>& after);

  /// That of the working directory, or else of the first `--repo`. Throws Error if there is
  /// neither.
  const Index& index_here();
  /// Whether the repository at `root` has package API 2, while the stated Spack or the builtin
  /// repository to look up is of 0.x. It then belongs to another stack of the checkout.
  bool is_too_new(const std::string& root) const;
  /// The Spack that reads the index's repositories.
  api::Target target_of(const Index& index) const;

  const Recipe& load(const RecipeRef& target) const;
  const Recipe& load(const Repository& repository, const std::string& path) const;

  /// Highest priority first.
  const std::vector<const Repository*>& lookup_repositories() const;
  const Loader& loader() const;
  const FactStore& facts() const;
  /// Keeps what this run has worked out for later runs, if the plan has a store.
  void save_store() const;
  const FileTree& files() const { return files_; }
  unsigned jobs() const { return plan_.jobs; }

 private:
  struct State;

  const Index& index_of(const Repository& repository);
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
