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

/// The packages that one repository's recipes can see: its own, then those of each `--repo`. All
/// that one package's check learns of another, or of any file, it learns here.
///
/// An Index can note each question that it is asked, and can later tell whether those would still
/// get the same answers. That is all the store needs to reuse a result, so a new method must note
/// its question. An Index that notes nothing is safe to use from several threads.
class Index : private FileTree {
 public:
  Index(const Workspace& workspace, std::vector<const Repository*> repositories);
  /// The same packages as `whole`, with each question noted in `reads` unless that is null.
  Index(const Index& whole, Reads* reads) : state_(whole.state_), reads_(reads) {}
  ~Index() override;

  /// Highest priority first.
  const std::vector<const Repository*>& repositories() const;
  /// Whether Spack's builtin repository is among them, so that a name found nowhere is unknown to
  /// Spack too.
  bool is_complete() const;
  const FileTree& files() const { return *this; }

  /// The three views of a package. Each is null if no repository has a recipe of that name. The
  /// last one evaluates the recipe and keeps it, so it is for the few that are worked on.
  const Outline* outline(std::string_view name) const;
  const PackageFacts* facts(std::string_view name) const;
  const Recipe* recipe(std::string_view name) const;
  /// The facts in the builtin repository, even if another recipe hides them.
  const PackageFacts* builtin_facts(std::string_view name) const;
  /// Whether the package declares a version in the range. Unlike a look at its `facts`, the answer
  /// outlasts most new versions.
  bool declares_version_in(std::string_view name, const VersionRange& range) const;

  /// The `default_dependencies` of a package that has a recipe.
  const std::vector<const DependencyDirective*>& default_dependencies(std::string_view name,
                                                                      const Spec* request) const;

  bool has_recipe(std::string_view name) const;
  bool is_virtual(std::string_view name) const;
  /// The packages that may provide a virtual, sorted.
  const std::vector<std::string>& providers(std::string_view name) const;
  /// The same, with those that Spack prefers first.
  std::vector<std::string_view> providers_by_preference(std::string_view name) const;
  /// The packages that state an alias from `alias_of`, sorted. One whose own name follows from its
  /// `pypi` or `cran` may be left out.
  const std::vector<std::string>& packages_known_as(std::string_view alias) const;
  /// Every package and virtual, sorted.
  const std::vector<std::string>& names() const;
  /// The other recipes that import `recipe`'s module, directly or not.
  std::vector<const Recipe*> importers(const Recipe& recipe) const;
  /// Whether some recipe gives its dependents a global of this name, by `module.<name> = ...`.
  bool injects_global(std::string_view name) const;

  /// Notes that a result rests on the code of the recipe at `path`, or shows the lines of that
  /// file.
  void note_code_at(const std::string& path) const;
  void note_text_at(const std::string& path) const;
  /// Whether the questions of a `Reads::basis` get the same answers today. Throws DamagedCache.
  bool confirms(std::string_view basis) const;
  /// All but the files that the answers depend on. It names the tables of results in the store.
  const std::string& setting() const;
  /// The summary of a package, or null. This question is not noted.
  const Summary* summary(std::string_view name) const;
  /// The repository whose recipe of the package Spack takes, or null. This is not noted either.
  const Repository* origin_of(std::string_view name) const;
  /// The facts in the repository of that namespace, even if another recipe hides them; null if it
  /// is not among `repositories` or lacks the package. This is not noted either.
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
