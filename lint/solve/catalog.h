#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lint/base/memo.h"
#include "lint/repo/index.h"
#include "lint/solve/spack_defaults.h"

namespace spacklint::solve {

/// One version of a package.
struct Release {
  VersionKey key;
  std::string_view text;
  /// Null for a version that a request adds.
  const VersionDirective* directive = nullptr;
  HostSet hosts = kEveryHost;
  bool is_deprecated = false;
};

/// A package's `depends_on`s of one name.
struct Need {
  struct Line {
    const DependencyDirective* directive;
    /// A line for tests alone has the types of the line that Spack merges it into.
    std::uint8_t types;
  };
  std::vector<Line> lines;
  /// An `extends` of that name, if there is one.
  const DependencyDirective* extension = nullptr;
};

/// What the solver needs to know of a name, worked out once.
struct Package {
  enum class Kind : std::uint8_t {
    Ordinary,
    Virtual,
    Language,
    /// Comes with the host or the compiler, as a C library does.
    Runtime,
    /// No repository has it.
    Missing,
    /// Its recipe cannot be read, or may be in a repository that was not given.
    Unknown,
  };

  std::string name;
  Kind kind = Kind::Unknown;
  /// Both are null for a name that has no recipe. A `Neighbourhood` sets only the first, and none
  /// of the members below.
  const Outline* outline = nullptr;
  const PackageFacts* recipe = nullptr;
  /// Lowest first.
  std::vector<Release> releases;
  /// The key of the version that Spack prefers.
  VersionKey preferred_key;
  /// It may have versions that are not among `releases`.
  bool has_other_versions = false;
  /// It may be tagged as a build tool or a compiler.
  bool is_build_tool = false;
  /// How many nodes of it one graph may have.
  int most_nodes = 1;
  /// Where it is only built with, it starts a unification set of its own.
  bool builds_apart = false;
  std::map<std::string_view, Need> needs;
  /// The virtuals that it may provide, sorted.
  std::vector<std::string_view> provides;
  /// For a virtual, those that Spack prefers first.
  std::vector<std::string_view> providers;

  bool is_compiler() const;
  /// Whether one of its dependencies or requirements names that variant of `package`.
  bool may_set(std::string_view package, std::string_view variant) const;
  /// Such a recipe is there for externals.
  bool lacks_versions() const { return releases.empty() && !has_other_versions; }
};

/// How the recipes of one solve differ from those that an Index finds first.
struct RecipeChoice {
  /// By package, the namespace that an input spec names. It is empty where the specs disagree, and
  /// the recipe is then unknown.
  std::map<std::string, std::string, std::less<>> namespaces{};
  /// Some repository is not at hand, and may have any further package or provider.
  bool lacks_repository = false;
  /// The repositories whose recipes count as unknown, because that one may hide them.
  std::vector<const Repository*> hidden{};
  /// Further packages whose recipes count as unknown, sorted.
  std::vector<std::string> replaced{};

  /// Notes the namespaces that an input spec names. `root` is its package if it has no name.
  void add_namespaces(const Spec& spec, std::string_view text, std::string_view root = "");
};

/// The packages of an Index, for the solver. Safe to use from several threads.
class Catalog {
 public:
  Catalog(const Index& packages, const api::Target& target, StoreAccess kept = {})
      : index(packages), rules(target, packages), store(std::move(kept)) {}
  /// The packages of `usual`, with other recipes for some.
  Catalog(const Catalog& usual, RecipeChoice chosen)
      : index(usual.index), rules(usual.rules), choice(std::move(chosen)) {}

  const Index& index;
  const SolverRules rules;
  /// Where verdicts on these packages are kept between runs.
  const StoreAccess store;
  const RecipeChoice choice;

  const Package& package(std::string_view name) const;
  /// Whether a name that none of the repositories has is unknown to Spack too.
  bool is_complete() const { return index.is_complete() && !choice.lacks_repository; }

 private:
  Package describe(std::string_view name) const;
  /// Null if the recipe that Spack would take is not at hand, or there is none.
  const PackageFacts* recipe_of(std::string_view name) const;

  Memo<Package> packages_;
};

}  // namespace spacklint::solve
