#pragma once

#include <string_view>

#include "lint/api/releases.h"
#include "lint/repo/index.h"
#include "lint/spec/compilers.h"

/// What Spack's solver does when no configuration says otherwise.
namespace spacklint::solve {

/// Whether the Spack in use is certainly 0.21 or later, judging by the target or else by the
/// contents of the builtin repository.
bool is_at_least_0_21(const api::Target& target, const Index& index);

/// The solver rules that differ between releases of Spack. If the user stated a target, the rules
/// of its newest release apply. Otherwise a strict rule applies only if every release that may be
/// in use has it.
struct SolverRules {
  SolverRules(const api::Target& target, const Index& index);

  /// Whether a `^x` in a directive matches only direct dependencies.
  bool sees_only_direct;
  bool refuses_deprecated;
  /// Whether a build tool may have several nodes in one graph.
  bool has_duplicates;
  bool compilers_are_packages;
  /// Whether Spack's default configuration is taken to be that of release 1.2.
  bool has_newest_defaults;

  /// Whether a package that is tagged as a build tool or a compiler may have two nodes.
  bool allows_two_nodes(std::string_view package) const;
  /// Whether the default configuration lets Spack build the package.
  bool may_build(std::string_view package) const;
};

/// The compiler that nearly every host has as an external, and that Spack prefers.
constexpr std::string_view kUsualCompiler = "gcc";
/// Whether the newest Spack's defaults give the package `buildable: false`, so that only an
/// external can be used.
bool is_unbuildable(std::string_view package);

}  // namespace spacklint::solve
