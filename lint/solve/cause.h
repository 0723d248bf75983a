#pragma once

#include <cstdint>
#include <string_view>

#include "lint/recipe/directives.h"

namespace spacklint::solve {

struct Package;

/// The kinds of constraint around one package, as bit flags. Each query to a `Neighbourhood`
/// selects the kinds that it enforces.
enum Layer : std::uint8_t {
  /// The package's variants: when they exist, and which values they take.
  kDefinitions = 1,
  /// The package's own `conflicts` and `requires`.
  kOwnConstraints = 2,
  kDependsOn = 4,
  /// The variants, `conflicts` and `requires` of the package's dependencies.
  kDependencyConstraints = 8,
  /// The constraint that each package is at a version that its recipe declares.
  kDeclaredVersions = 16,
  kEveryLayer = 31,
};
using Layers = unsigned;

/// The reason why some clauses are in the formula: a line of a recipe, a rule of Spack's, or a part
/// of the request. Proofs are made of causes.
struct Cause {
  enum class Kind : std::uint8_t {
    // For the kinds from here to `HostVersion`, `directive` is a directive of `package`.
    Dependency,
    Conflict,
    Requirement,
    /// A `provides` directive limits the versions of the virtual `name`.
    Provides,
    ProvidesOnlyIf,
    ProvidesTogether,
    /// A root package that can provide the virtual `name` must be its provider.
    RootProvides,
    /// An extension and its dependencies share the node of the extendee, `name`.
    Extends,
    /// The definitions of the variant `name`.
    Variant,
    Sticky,
    /// The version is declared only on some hosts.
    HostVersion,

    // For the kinds from here to `Compilers`, `directive` is a ConfigLine.
    /// A `require` or a `conflict` in the configuration.
    Configured,
    Externals,
    /// The configuration forbids building `package`, and lists no external for it.
    NothingToUse,
    /// An external of `package` has only the dependencies that it names.
    BareExternal,
    /// The language `package` has only the providers that the configuration lists.
    Compilers,

    // Most kinds from here on are about `package` as a whole, and have no `directive`.
    /// `package` depends on `name` only where one of its directives says so.
    OnlyIf,
    Deprecated,
    NoVersions,
    Missing,
    Unbuildable,
    /// `package` is a virtual, and needs exactly one provider.
    Providers,
    /// `package` has several nodes, and a unification set may contain only one of them.
    OneNode,
    /// `package` is a language, and the root's unification set may have only one compiler for it.
    OneCompiler,
    /// No dependent brings `package` into the graph, or into the root's link and run closure.
    Unreached,

    Cycle,
    Targets,
    /// The variant `name` is propagated to dependencies, as by `++name`.
    Propagation,
    /// The part of the user's request that has the index `number`.
    Request,
    /// A failure that an audit has already proved. `number` is its index in the audit's list.
    KnownFailure,
    /// A fault in the recipe of `package` stops every solve that can reach it. This kind occurs
    /// only in proofs, and never in a formula.
    Defect,
  };

  Kind kind = Kind::Dependency;
  const Package* package = nullptr;
  const Directive* directive = nullptr;
  std::string_view name{};
  int number = 0;
  /// The layer that the cause's clauses belong to. Only a `Neighbourhood` sets it.
  Layer layer = kEveryLayer;

  /// Returns `directive` as a `T`, which must be the type of directive that this kind of cause has.
  template <typename T>
  const T& as() const {
    return *static_cast<const T*>(directive);
  }
  /// The variant's name if the cause is of the kind `Variant`, and otherwise an empty string.
  std::string_view variant() const { return kind == Kind::Variant ? name : ""; }

  bool operator==(const Cause&) const = default;
};

}  // namespace spacklint::solve
