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
/// extends the one before: `Outline`, `PackageFacts` and `Recipe`. A cached result stays valid
/// until a view that it used changes, so ask for the smallest view that will do.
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
  /// The text that identifies this problem in a baseline. If it is empty, `message` is used.
  std::string identity{};
};

/// Which generation of Spack a recipe is read for. The target Spack decides, or else the recipe's
/// imports do.
enum class Dialect : std::uint8_t {
  /// The style until mid-2022, with `from spack import *` or no import.
  Early,
  /// The style up to Spack 0.23, with `from spack.package import *` and compilers as configuration.
  Classic,
  /// Spack 1.x, where compilers are packages.
  Current,
};

/// Whether a recipe is meant for an external, which is software installed outside Spack.
enum class Externality : std::uint8_t {
  None,
  /// The recipe sets `skip_version_audit`, so others may ask for versions that it does not declare.
  AnyVersion,
  /// The recipe refuses to fetch or to install.
  Only,
};

/// The facts about the code of a recipe, and of its base classes, that other packages' checks need.
struct Exports {
  /// The names of the package's class and of all its base classes.
  NameList classes;
  NameList tags;
  /// Whether `tags` is known to be complete.
  bool knows_tags = false;
  /// The attributes that the code assigns to any object, such as the `mpicc` that MPI providers set
  /// on a spec.
  NameList attributes;
  /// Whether the code may also assign attributes whose names it computes.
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
  /// The recipe's file. It is never null, but its text is empty if the file could not be read.
  const SourceFile* file = nullptr;
  /// The name in the package's `class` statement.
  Place class_name;
  Dialect dialect = Dialect::Current;
  /// Whether the recipe only describes a virtual, as the recipe of mpi does.
  bool is_virtual = false;
  Externality externality = Externality::None;
  /// The `Fact` bits for which the recipe may declare more than the lists here hold.
  std::uint8_t unknown = 0;
  std::optional<LoadProblem> problem;
  /// For a recipe that spacklint could evaluate, the first fault that stops every targeted release
  /// of Spack from loading it.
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
    /// The union of the `DependencyType` bits of `lines`.
    std::uint8_t types = 0;
    /// The directives that depend on the package, in the order declared.
    std::span<const DependencyDirective* const> lines;
  };

  /// The `dependencies` by name, sorted. The edges point into `grouped_dependencies`.
  std::vector<Edge> edges;
  std::unique_ptr<const DependencyDirective*[]> grouped_dependencies;
  /// The `variants` with their names, sorted by name. Definitions of one name are in the order
  /// declared.
  std::vector<std::pair<std::string_view, const VariantDirective*>> variants_by_name;

  bool knows(Fact fact) const { return (unknown & fact) == 0; }
  /// Whether the directive is written in this recipe's file, and not inherited from another.
  bool owns(const Directive& directive) const { return directive.site.file == file; }
  SpecSyntax spec_syntax() const {
    return dialect == Dialect::Current ? SpecSyntax::Current : SpecSyntax::Legacy;
  }

  /// Whether the package can only be used as an external: its `install` or its `fetcher` raises.
  bool is_external_only() const { return externality == Externality::Only; }
  /// Whether the recipe is written for an external: it refuses to install, or sets
  /// `skip_version_audit`.
  bool is_meant_as_external() const { return externality != Externality::None; }
  /// Whether the package may well be used at versions that its recipe does not list.
  bool expects_other_versions() const {
    return !knows(kVersions) || !declares_versions || is_meant_as_external();
  }
  /// Whether the package's `tags` hold `tag`; nothing if that is not known.
  std::optional<bool> has_tag(std::string_view tag) const;

  /// Whether the recipe has a dependency on `package`, under any condition.
  bool may_depend_on(std::string_view package) const { return edge_to(package) != nullptr; }
  /// The edge that groups the dependencies on `package`, or null if there are none.
  const Edge* edge_to(std::string_view package) const;
  /// The dependencies on `package`, in the order declared.
  std::span<const DependencyDirective* const> dependencies_on(std::string_view package) const;
  bool has_variant(std::string_view variant) const;
  VariantDefinitions definitions_of(std::string_view variant) const;
  /// The variants' names on `hosts`, sorted and without repeats.
  std::vector<std::string_view> variant_names(HostSet hosts = kEveryHost) const;
  /// The dependencies' names on `hosts`, sorted and without repeats.
  std::vector<std::string_view> dependency_names(HostSet hosts = kEveryHost) const;
  /// The names of the virtuals that the package provides on `hosts`, sorted and without repeats.
  std::vector<std::string_view> provided_names(HostSet hosts = kEveryHost) const;
};

/// All that a package's recipe declares.
struct PackageFacts : Outline {
  std::vector<const VersionDirective*> versions;
  std::vector<const PatchDirective*> patches;
  std::vector<const ResourceDirective*> resources;
  std::vector<const OtherDirective*> others;
  /// The `versions` that are not git refs, highest first. Equal ones are in the order declared.
  std::vector<const VersionDirective*> ordered_versions;

  /// Fills the lists with the directives of these classes, and builds the sorted and grouped lists.
  void declare(std::span<const std::span<const AnyDirective>> classes);

  bool may_repeat_a_version() const;
  /// Whether one of `ordered_versions` is in the range, or in the list.
  bool has_version_in(const VersionRange& range) const;
  bool has_version_in(const VersionList& list) const;
  /// The first of `ordered_versions` whose key is below `key`.
  std::vector<const VersionDirective*>::const_iterator first_below(const VersionKey& key) const;
  /// The versions declared on one host, in their order. If a version is declared twice, the later
  /// directive replaces the earlier.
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
