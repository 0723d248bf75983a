#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "lint/recipe/recipe.h"
#include "lint/repo/reads.h"
#include "lint/repo/repository.h"

namespace spacklint {

struct Summary;
class Workspace;

/// The packages that one repository's recipes can see: its own, then those of each `--repo`. The
/// check of one package must get everything about other packages and files from here.
///
/// An Index can record each question that it is asked, and can later tell whether the answers are
/// still the same. That alone decides whether a cached result is reused, so a new method must
/// record its question. An Index that records nothing is safe to use from several threads.
class Index : private FileTree {
 public:
  Index(const Workspace& workspace, std::vector<const Repository*> repositories);
  /// Makes a view of the packages of `whole` that records each question in `reads`, unless that is
  /// null.
  Index(const Index& whole, Reads* reads) : state_(whole.state_), reads_(reads) {}
  ~Index() override;

  /// The repositories of this index, with the highest priority first.
  const std::vector<const Repository*>& repositories() const;
  /// Whether the index has Spack's builtin repository, so that a name that it lacks is unknown to
  /// Spack too.
  bool is_complete() const;
  const FileTree& files() const { return *this; }

  /// The package's outline, or null if no repository has a recipe of that name.
  const Outline* outline(std::string_view name) const;
  /// The package's facts, or null if no repository has a recipe of that name.
  const PackageFacts* facts(std::string_view name) const;
  /// The package's recipe, or null if no repository has one of that name. This evaluates the file
  /// and keeps it in memory, so use it for few packages.
  const Recipe* recipe(std::string_view name) const;
  /// The package's facts in the builtin repository, even if another repository overrides its
  /// recipe.
  const PackageFacts* builtin_facts(std::string_view name) const;
  /// Whether the package declares a version in the range. A cached result that uses this answer
  /// survives most new versions, whereas one that reads `facts` does not.
  bool declares_version_in(std::string_view name, const VersionRange& range) const;

  /// The `default_dependencies` of a package that has a recipe.
  const std::vector<const DependencyDirective*>& default_dependencies(std::string_view name,
                                                                      const Spec* request) const;

  bool has_recipe(std::string_view name) const;
  bool is_virtual(std::string_view name) const;
  /// The packages that may provide a virtual, sorted.
  const std::vector<std::string>& providers(std::string_view name) const;
  /// The packages that may provide a virtual, with those that Spack prefers first.
  std::vector<std::string_view> providers_by_preference(std::string_view name) const;
  /// The packages that have `alias`, a key from `alias_of`, sorted. A package whose own name
  /// follows from its `pypi` or `cran` may be left out.
  const std::vector<std::string>& packages_known_as(std::string_view alias) const;
  /// The names of all packages and virtuals, sorted.
  const std::vector<std::string>& names() const;
  /// The other recipes that import `recipe`'s module, directly or not.
  std::vector<const Recipe*> importers(const Recipe& recipe) const;
  /// Whether some recipe gives its dependents a global of this name, by `module.<name> = ...`.
  bool injects_global(std::string_view name) const;

  /// Records that the current result depends on the code of the recipe at `path`.
  void note_code_at(const std::string& path) const;
  /// Records that the current result shows lines of the recipe at `path`.
  void note_text_at(const std::string& path) const;
  /// Whether the questions recorded in `basis`, from `Reads::basis`, still get the same answers.
  /// Throws DamagedCache if `basis` is malformed.
  bool confirms(std::string_view basis) const;
  /// A string with everything that the answers depend on, apart from the files. It is part of the
  /// cache key for results.
  const std::string& setting() const;
  /// The summary of a package, or null if it has no recipe. The question is not recorded for the
  /// cache.
  const Summary* summary(std::string_view name) const;
  /// The repository from which Spack takes the package's recipe, or null if none has it. The
  /// question is not recorded for the cache.
  const Repository* origin_of(std::string_view name) const;
  /// The package's facts in the repository of that namespace, even if another repository overrides
  /// them. Returns null if the index lacks that repository, or the repository lacks the package.
  /// The question is not recorded for the cache.
  const PackageFacts* facts_in(std::string_view name_space, std::string_view name) const;

 private:
  struct State;

  FileKind kind(const std::string& path) const override;
  std::vector<DirectoryEntry> list(const std::string& directory) const override;
  std::string read(const std::string& path, const std::string& boundary) const override;

  void note(Question question, std::string_view subject) const;

  std::shared_ptr<const State> state_;
  Reads* reads_ = nullptr;
};

}  // namespace spacklint
