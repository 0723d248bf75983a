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
  /// The `version()` that declares the release. It is null for a version that only a request adds.
  const VersionDirective* directive = nullptr;
  HostSet hosts = kEveryHost;
  bool is_deprecated = false;
};

/// All the `depends_on` directives of a package that name one dependency.
struct Need {
  struct Line {
    const DependencyDirective* directive;
    /// The directive's dependency types, without `test`. A test-only directive gets the types of
    /// the directives that Spack merges it with.
    std::uint8_t types;
  };
  std::vector<Line> lines;
  /// The `extends` directive that names this dependency, or null if there is none.
  const DependencyDirective* extension = nullptr;
};

/// What the solver needs to know about one package, virtual or language. It is computed once.
struct Package {
  enum class Kind : std::uint8_t {
    Ordinary,
    Virtual,
    Language,
    /// A package that comes with the host or the compiler, as a C library does.
    Runtime,
    /// No repository has a package of this name.
    Missing,
    /// The package's recipe cannot be read, or may be in a repository that was not given.
    Unknown,
  };

  std::string name;
  Kind kind = Kind::Unknown;
  /// The outline of the package's recipe, or null if there is no recipe. A `Neighbourhood` sets
  /// this member, and leaves all the later ones at their defaults.
  const Outline* outline = nullptr;
  /// The facts of the package's recipe. It is null if there is no recipe, and in a `Neighbourhood`.
  const PackageFacts* recipe = nullptr;
  /// The declared versions, lowest first.
  std::vector<Release> releases;
  /// The key of the version that Spack prefers.
  VersionKey preferred_key;
  /// Whether the package may have versions that are not among `releases`.
  bool has_other_versions = false;
  /// Whether the package is tagged as a build tool or a compiler. It is also true if the tags are
  /// unknown.
  bool is_build_tool = false;
  /// How many nodes of this package one graph may have.
  int most_nodes = 1;
  /// Whether the package starts a unification set of its own where it is a build-only dependency.
  bool builds_apart = false;
  std::map<std::string_view, Need> needs;
  /// The virtuals that the package may provide, sorted.
  std::vector<std::string_view> provides;
  /// For a virtual, the names of its providers, in Spack's order of preference.
  std::vector<std::string_view> providers;

  bool is_compiler() const;
  /// Whether one of this package's dependencies or requirements names the given variant of
  /// `package`.
  bool may_set(std::string_view package, std::string_view variant) const;
  /// Whether the recipe certainly declares no version, as is usual for a package that is only used
  /// as an external.
  bool lacks_versions() const { return releases.empty() && !has_other_versions; }
};

/// Which recipes one solve uses, where they differ from the ones that the Index would pick by
/// default.
struct RecipeChoice {
  /// Maps a package's name to the repository namespace that an input spec asks for. The namespace
  /// is empty if two specs disagree, and the package's recipe then counts as unknown.
  std::map<std::string, std::string, std::less<>> namespaces{};
  /// Whether some repository is unavailable. It might contain any further package or provider.
  bool lacks_repository = false;
  /// The repositories whose recipes count as unknown, because an unavailable repository may
  /// override them.
  std::vector<const Repository*> hidden{};
  /// The sorted names of further packages whose recipes count as unknown.
  std::vector<std::string> replaced{};

  /// Records the namespaces that an input spec names. `text` is what `spec` was parsed from, and
  /// `root` is the package that the spec is about if it names none.
  void add_namespaces(const Spec& spec, std::string_view text, std::string_view root = "");
};

/// The packages of an Index, for the solver. Safe to use from several threads.
class Catalog {
 public:
  Catalog(const Index& packages, const api::Target& target, StoreAccess kept = {})
      : index(packages), rules(target, packages), store(std::move(kept)) {}
  /// Makes a catalog of the same index as `usual`, in which `chosen` changes the recipes of some
  /// packages.
  Catalog(const Catalog& usual, RecipeChoice chosen)
      : index(usual.index), rules(usual.rules), choice(std::move(chosen)) {}

  const Index& index;
  const SolverRules rules;
  /// The cache that keeps the solver's verdicts on these packages between runs.
  const StoreAccess store;
  const RecipeChoice choice;

  const Package& package(std::string_view name) const;
  /// Whether all of Spack's repositories are available, so that a name which none of them has
  /// really does not exist.
  bool is_complete() const { return index.is_complete() && !choice.lacks_repository; }

 private:
  Package describe(std::string_view name) const;
  /// The recipe that Spack would use for `name`. It is null if there is none, or if that recipe is
  /// unavailable.
  const PackageFacts* recipe_of(std::string_view name) const;

  Memo<Package> packages_;
};

}  // namespace spacklint::solve
