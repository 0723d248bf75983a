#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "lint/base/memo.h"
#include "lint/recipe/recipe.h"
#include "lint/repo/repository.h"

namespace spacklint {

struct Survey;
class Workspace;

/// The packages that one repository's recipes can see: its own, then those of each `--repo`.
/// Loads recipes when they are asked for. Safe to use from several threads.
class Index {
 public:
  Index(const Workspace& workspace, std::vector<const Repository*> repositories);
  ~Index();

  /// Highest priority first.
  const std::vector<const Repository*>& repositories() const { return repositories_; }
  const FileTree& files() const;

  /// Whether Spack's builtin repository is among them, so that a name found nowhere is unknown to
  /// Spack too.
  bool is_complete() const { return complete_; }

  /// Null if no repository has a recipe of that name.
  const Recipe* find(std::string_view name) const;
  /// That of the builtin repository, even if another hides it.
  const Recipe* find_builtin(std::string_view name) const;
  bool has_recipe(std::string_view name) const;
  /// Whether the text of the package's own file holds `word`. The recipe is not loaded for this.
  bool mentions(std::string_view name, std::string_view word) const;
  bool is_virtual(std::string_view name) const;
  /// The packages that may provide a virtual, sorted.
  const std::vector<std::string>& providers(std::string_view name) const;
  /// Every package and virtual, sorted.
  const std::vector<std::string>& names() const;

  /// The `default_dependencies` of a package's recipe, with the variants that `request` names open.
  const std::vector<const DependencyDirective*>& default_dependencies(std::string_view name,
                                                                      const Spec& request) const;

  /// The same for its `switched_dependencies`.
  const std::vector<const DependencyDirective*>& switched_dependencies(std::string_view name,
                                                                       const Spec& request) const;

  /// The other recipes that import `recipe`'s module, directly or not.
  std::vector<const Recipe*> importers(const Recipe& recipe) const;
  /// Whether some recipe gives its dependents a global of this name, by `module.<name> = ...`.
  bool injects_global(std::string_view name) const;

  /// Made on first use.
  const Survey& survey() const;

 private:
  /// Whether some recipe's own file makes it one of the `providers`. To know that, a cached result
  /// need not rest on every other recipe.
  bool has_plain_provider(std::string_view name) const;

  /// The answers about one name, side by side since they are mostly asked together.
  struct Named {
    Once<const Recipe*> recipe;
    Once<bool> has_recipe;
    Once<bool> is_virtual;
  };

  Named& named(std::string_view name) const {
    return named_.find_or_add(name, [] { return Named(); });
  }

  const Workspace& workspace_;
  std::vector<const Repository*> repositories_;
  bool complete_ = false;
  mutable StringTable<Named> named_;
  Memo<std::vector<std::string>> providers_;
  Memo<std::vector<std::string>> names_;
  Memo<std::vector<const DependencyDirective*>> default_dependencies_;
  Memo<std::vector<const DependencyDirective*>> switched_dependencies_;
  Memo<std::unique_ptr<Survey>> survey_;
};

}  // namespace spacklint
