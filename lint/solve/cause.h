#pragma once

#include <cstdint>
#include <string_view>

#include "lint/recipe/directives.h"

namespace spacklint::solve {

struct Package;

/// The kinds of constraint around one package, as bits. A question to a `Neighbourhood` says which
/// of them count.
enum Layer : std::uint8_t {
  /// The package's variants: when they exist, and which values they take.
  kDefinitions = 1,
  /// Its `conflicts` and `requires`.
  kOwnConstraints = 2,
  kDependsOn = 4,
  /// The variants, `conflicts` and `requires` of its dependencies.
  kDependencyConstraints = 8,
  /// That each package is at a version that its recipe declares.
  kDeclaredVersions = 16,
  kEveryLayer = 31,
};
using Layers = unsigned;

/// What some clauses stand for: a line of a recipe, a rule of Spack's, or a part of the question.
struct Cause {
  enum class Kind : std::uint8_t {
    // These have a `directive` of `package`.
    Dependency,
    Conflict,
    Requirement,
    /// `name` is the virtual.
    Provides,
    ProvidesOnlyIf,
    ProvidesTogether,
    /// A root that can provide the virtual `name` has to.
    RootProvides,
    /// An extension and its dependencies share the node of the extendee, `name`.
    Extends,
    /// The definitions of the variant `name`.
    Variant,
    Sticky,
    /// The version is declared on some hosts only.
    HostVersion,

    // The `directive` of these is a ConfigLine.
    /// A `require` or a `conflict`.
    Configured,
    Externals,
    /// It may not be built, and has no external.
    NothingToUse,
    /// An external of `package` has only the dependencies that it names.
    BareExternal,
    /// The language `package` has only the providers that the configuration lists.
    Compilers,

    // These are about `package` as a whole.
    /// It depends on `name` only where one of its directives says so.
    OnlyIf,
    Deprecated,
    NoVersions,
    Missing,
    Unbuildable,
    /// It is a virtual, and needs exactly one provider.
    Providers,
    /// It has two nodes, of which one unification set may hold only one.
    OneNode,
    /// It is a language, and the root's unification set may have only one compiler of it.
    OneCompiler,
    /// Nothing brings it into the graph, or into the root's link and run closure.
    Unreached,

    Cycle,
    Targets,
    /// A variant `name` is propagated.
    Propagation,
    /// The part `number` of the request.
    Request,
    /// The failure `number` of `package`, which is already known.
    KnownFailure,
    /// It stops every solve that can reach `package`, and is never in a formula.
    Defect,
  };

  Kind kind = Kind::Dependency;
  const Package* package = nullptr;
  const Directive* directive = nullptr;
  std::string_view name{};
  int number = 0;
  /// Set only in a `Neighbourhood`.
  Layer layer = kEveryLayer;

  /// `T` has to be the directive's type for this kind.
  template <typename T>
  const T& as() const {
    return *static_cast<const T*>(directive);
  }
  /// The variant whose definitions these are; empty for any other kind.
  std::string_view variant() const { return kind == Kind::Variant ? name : ""; }

  bool operator==(const Cause&) const = default;
};

}  // namespace spacklint::solve
