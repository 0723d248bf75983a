#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <memory>
#include "lint/api/releases.h"
#include "lint/base/name_list.h"
#include "lint/recipe/directives.h"

/// What a recipe declares, apart from its code. There are three views of a package, and each
/// extends the one before: `Outline`, `PackageFacts` and `Recipe`. A stored result holds for as
/// long as what it saw of other packages stays the same, so ask for the smallest view that will do.
namespace spacklint {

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
  /// What baselines know it by, if that is not its message.
  std::string identity{};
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
  /// The recipe asks Spack's audit not to hold ranges against its versions.
  AnyVersion,
  /// The recipe refuses to fetch or to install.
  Only,
};

/// What the code of a recipe, and of the classes above it, means to other packages.
struct Exports {
  /// The names of the package's class and of those above it.
  NameList classes;
  NameList tags;
  /// False if there may be more `tags`.
  bool knows_tags = false;
  /// The attributes that the code assigns to any object, as MPI providers hang `mpicc` on a spec.
  NameList attributes;
  /// The code may also assign attributes by computed names.
  bool assigns_any_attribute = true;
  /// The globals that a `setup_dependent_package` may give to dependents.
  NameList dependent_globals;
  /// The names in `module.name` and `setattr(module, "name", ...)`, outside Spack's build systems.
  NameList module_members;
};

using VariantDefinitions = SmallVector<const VariantDirective*, 4>;

/// What a dependent sees of a package on any host, apart from its versions. Inherited directives
/// come first in each list.
struct Outline {
  std::string name;
  /// Never null, though empty for a file that could not be read.
  const SourceFile* file = nullptr;
  /// The name in the package's `class` statement.
  Place class_name;
  Dialect dialect = Dialect::Current;
  /// The recipe only describes a virtual, as that of mpi does.
  bool is_virtual = false;
  Externality externality = Externality::None;
  /// The `Fact`s of which there may be more than is listed here.
  std::uint8_t unknown = 0;
  std::optional<LoadProblem> problem;
  /// The first fault that keeps every Spack of the target from loading a recipe that did evaluate.
  std::optional<LoadProblem> obstacle;
  bool declares_versions = false;
  bool has_git_version = false;
  Exports exports;

  std::vector<const VariantDirective*> variants;
  std::vector<const DependencyDirective*> dependencies;
  std::vector<const ConflictDirective*> conflicts;
  std::vector<const RequirementDirective*> requirements;
  std::vector<const ProvidesDirective*> provides;

  /// The `dependencies` on one package.
  struct Edge {
    std::string_view name;
    /// The `DependencyType`s of them all.
    std::uint8_t types = 0;
    /// In the order declared.
    std::span<const DependencyDirective* const> lines;
  };

  /// The `dependencies` by name, sorted. The edges point into `grouped_dependencies`.
  std::vector<Edge> edges;
  std::unique_ptr<const DependencyDirective*[]> grouped_dependencies;
  /// The `variants` with their names, sorted by those, and else in the order declared.
  std::vector<std::pair<std::string_view, const VariantDirective*>> variants_by_name;

  bool knows(Fact fact) const { return (unknown & fact) == 0; }
  /// Whether the directive is written in this recipe's file, and not inherited from another.
  bool owns(const Directive& directive) const { return directive.site.file == file; }
  SpecSyntax spec_syntax() const {
    return dialect == Dialect::Current ? SpecSyntax::Current : SpecSyntax::Legacy;
  }

  /// Whether the package can only be used as an external: its `install` or its `fetcher` raises.
  bool is_external_only() const { return externality == Externality::Only; }
  /// Whether its recipe says so, by that or by `skip_version_audit`.
  bool is_meant_as_external() const { return externality != Externality::None; }
  /// Whether the package may well be used at versions that its recipe does not list.
  bool expects_other_versions() const {
    return !knows(kVersions) || !declares_versions || is_meant_as_external();
  }
  /// Whether the package's `tags` hold `tag`; nothing if that is not known.
  std::optional<bool> has_tag(std::string_view tag) const;

  /// Whether one of its `dependencies` has that name.
  bool may_depend_on(std::string_view package) const { return edge_to(package) != nullptr; }
  /// Null if there is none.
  const Edge* edge_to(std::string_view package) const;
  /// In the order declared.
  std::span<const DependencyDirective* const> dependencies_on(std::string_view package) const;
  bool has_variant(std::string_view variant) const;
  VariantDefinitions definitions_of(std::string_view variant) const;
  /// These three lists are sorted, and have no repeats.
  std::vector<std::string_view> variant_names(HostSet hosts = kEveryHost) const;
  std::vector<std::string_view> dependency_names(HostSet hosts = kEveryHost) const;
  std::vector<std::string_view> provided_names(HostSet hosts = kEveryHost) const;
};

/// All that a package's recipe declares.
struct PackageFacts : Outline {
  std::vector<const VersionDirective*> versions;
  std::vector<const PatchDirective*> patches;
  std::vector<const ResourceDirective*> resources;
  std::vector<const OtherDirective*> others;
  /// The `versions` that are not git's, highest first. Equal ones are in the order declared.
  std::vector<const VersionDirective*> ordered_versions;

  /// Fills the lists with the directives of these classes, and derives the other forms from them.
  void declare(std::span<const std::span<const AnyDirective>> classes);

  bool may_repeat_a_version() const;
  /// Whether one of `ordered_versions` is in the range, or in the list.
  bool has_version_in(const VersionRange& range) const;
  bool has_version_in(const VersionList& list) const;
  /// The first of `ordered_versions` whose key is below `key`.
  std::vector<const VersionDirective*>::const_iterator first_below(const VersionKey& key) const;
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
