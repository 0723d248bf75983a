#pragma once

#include <string_view>

#include "lint/api/releases.h"
#include "lint/repo/index.h"
#include "lint/spec/compilers.h"

/// What Spack's solver does when no configuration says otherwise.
namespace spacklint::solve {

/// Whether the Spack is surely 0.21 or later, by the target or else by the builtin repository.
bool is_at_least_0_21(const api::Target& target, const Index& index);

/// The rules in which releases differ. Those of the newest release of a stated target are followed.
/// A target that is not stated gets a strict rule only if all its releases have it.
struct SolverRules {
  SolverRules(const api::Target& target, const Index& index);

  /// A `^x` in a directive sees direct dependencies only.
  bool sees_only_direct;
  bool refuses_deprecated;
  /// A build tool may have several nodes.
  bool has_duplicates;
  bool compilers_are_packages;
  /// The default configuration is that of Spack 1.2.
  bool has_newest_defaults;

  /// Whether a package that is tagged as a build tool or a compiler may have two nodes.
  bool allows_two_nodes(std::string_view package) const;
  /// Whether the default configuration lets Spack build the package.
  bool may_build(std::string_view package) const;
};

/// The compiler that nearly every host has as an external, and that Spack prefers.
constexpr std::string_view kUsualCompiler = "gcc";
/// Whether the newest Spack gives it `buildable: false`, so that only an external can be used.
bool is_unbuildable(std::string_view package);

}  // namespace spacklint::solve
