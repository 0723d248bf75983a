#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lint/api/releases.h"
#include "lint/base/name_filter.h"
#include "lint/recipe/directives.h"

namespace spacklint {

namespace python {
class SyntaxTree;
}
struct Doubt;
struct EvaluatedClass;
class Module;

/// The kinds of fact, as bits. A recipe may be incomplete in each separately.
enum Fact : std::uint8_t {
  kVersions = 1,
  kVariants = 2,
  kDependencies = 4,
  kProvides = 8,
  kConflicts = 16,
  kPatches = 32,
  kResources = 64,
  kEveryFact = 127,
};

/// Why a file could not be read, parsed or evaluated to its end.
struct LoadProblem {
  enum class Kind : std::uint8_t { Unreadable, Syntax, Limit, NoClass };
  Kind kind = Kind::Syntax;
  Place place;
  std::string message;
};

/// How a recipe is read: by its target, or else by the Spack that its imports were written for.
enum class Dialect : std::uint8_t {
  /// `from spack import *`, or no import: until mid-2022.
  Early,
  /// `from spack.package import *`, with compilers as configuration: up to Spack 0.23.
  Classic,
  /// Spack 1.x, where compilers are packages.
  Current,
};

/// How far a recipe is written for software that is already installed.
enum class Externality : std::uint8_t {
  None,
  /// It asks Spack's audit not to hold ranges against its versions.
  AnyVersion,
  /// It refuses to fetch or to install.
  Only,
};

using VariantDefinitions = SmallVector<const VariantDirective*, 4>;

/// What a package's recipe declares on any host, inherited directives first.
struct Recipe {
  std::string name;
  /// Never null, though empty for a file that could not be read.
  const SourceFile* file = nullptr;
  /// Null if the file could not be parsed.
  const python::SyntaxTree* syntax = nullptr;
  /// The name in the package's `class` statement.
  Place class_name;
  Dialect dialect = Dialect::Current;
  api::Target target;
  /// Spack imports its API into the recipe before the first line, as in a repository of API 1.
  bool has_implicit_import = false;
  /// It only describes a virtual, as the recipe of mpi does.
  bool is_virtual = false;
  std::optional<LoadProblem> problem;
  /// The `Fact`s of which there may be more than is listed here.
  std::uint8_t unknown = 0;
  /// Why `unknown` is not empty.
  std::vector<const Doubt*> doubts;
  /// Modules that it imports, of repositories that were not given.
  std::vector<std::string> missing_imports;

  std::vector<const VersionDirective*> versions;
  std::vector<const VariantDirective*> variants;
  std::vector<const DependencyDirective*> dependencies;
  std::vector<const ConflictDirective*> conflicts;
  std::vector<const RequirementDirective*> requirements;
  std::vector<const ProvidesDirective*> provides;
  std::vector<const PatchDirective*> patches;
  std::vector<const ResourceDirective*> resources;
  std::vector<const OtherDirective*> others;

  /// The `dependencies` on one package.
  struct Edge {
    std::string name;
    /// The `DependencyType`s of them all.
    std::uint8_t types = 0;
    /// Where they stand in `dependencies_by_name`.
    Span positions;
  };
  struct NamedVariant {
    std::string name;
    const VariantDirective* directive;
  };

  // The lists above in other forms, which `index_directives` makes. They hold what a search
  // compares, since another package's directives are seldom in the processor's cache.
  /// Sorted by name.
  std::vector<Edge> edges;
  std::vector<const DependencyDirective*> dependencies_by_name;
  std::vector<NamedVariant> named_variants;
  /// The `versions` that are not git's, highest first. Equal ones are in the order declared.
  std::vector<const VersionDirective*> ordered_versions;
  std::vector<VersionKey> ordered_keys;
  NameFilter edge_filter;
  NameFilter variant_filter;

  Externality externality = Externality::None;
  /// Some certain `conflicts` or `requires` names neither a variant nor another package.
  bool has_plain_limit = false;

  /// The evaluator's view, for the other files of this folder. Null with a `problem`.
  const Module* module = nullptr;
  const EvaluatedClass* evaluated = nullptr;

  bool knows(Fact fact) const { return (unknown & fact) == 0; }
  /// Whether the directive is written in this recipe's file, and not inherited from another.
  bool owns(const Directive& directive) const { return directive.site.file == file; }
  SpecSyntax spec_syntax() const {
    return dialect == Dialect::Current ? SpecSyntax::Current : SpecSyntax::Legacy;
  }

  void index_directives();
  bool has_git_version() const { return ordered_versions.size() < versions.size(); }
  bool may_repeat_a_version() const {
    return has_git_version() || std::ranges::adjacent_find(ordered_keys) != ordered_keys.end();
  }
  /// Whether one of `ordered_versions` is in the list.
  bool has_version_in(const VersionList& list) const;
  /// The first of `ordered_versions` whose key is below `key`.
  std::vector<const VersionDirective*>::const_iterator first_below(const VersionKey& key) const;

  /// Whether one of its `dependencies` has that name.
  bool may_depend_on(std::string_view package) const { return edge_to(package) != nullptr; }
  /// Null if there is none.
  const Edge* edge_to(std::string_view package) const;
  /// In the order declared.
  std::span<const DependencyDirective* const> dependencies_on(std::string_view package) const;
  std::span<const DependencyDirective* const> dependencies_on(const Edge& edge) const {
    return std::span(dependencies_by_name).subspan(edge.positions.begin, edge.positions.size());
  }
  bool has_variant(std::string_view variant) const;
  VariantDefinitions definitions_of(std::string_view variant) const;
  /// Sorted, and without repeats.
  std::vector<std::string_view> variant_names(HostSet hosts = kEveryHost) const;
  std::vector<std::string_view> dependency_names(HostSet hosts = kEveryHost) const;
  std::vector<std::string_view> provided_names(HostSet hosts = kEveryHost) const;

  /// The versions of one host, in the order declared; of two equal ones, the later directive.
  std::vector<const VersionDirective*> versions_on(HostSet host) const;
  /// The version that Spack picks when nothing else decides; null if there is none.
  const VersionDirective* preferred_version() const;

  /// Calls `visit` on directives of every kind, each as its own type.
  template <typename Visit>
  void for_each_directive(Visit&& visit) const {
    const auto each = [&](const auto&... lists) {
      (..., [&] {
        for (const auto* directive : lists) visit(*directive);
      }());
    };
    each(versions, variants, dependencies, conflicts, requirements, provides, patches, resources,
         others);
  }
};

}  // namespace spacklint
