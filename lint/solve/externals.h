#pragma once

#include <map>
#include <optional>
#include <vector>

#include "lint/config/contents.h"
#include "lint/facts/condition.h"
#include "lint/solve/catalog.h"

namespace spacklint::solve {

/// One external of a configuration, as the concrete node that Spack makes of it.
struct ListedExternal {
  /// What becomes of a variant that the external's spec leaves out.
  enum class Completion : std::uint8_t {
    /// The solver chooses its values, as it did until Spack 1.1.
    Free,
    Defaults,
    /// The external lacks it.
    None,
  };

  ListedExternal(const config::External& listed, const Package& package,
                 const config::Contents& contents, Completion completion);

  const config::External* source;
  /// Its version, and the variants that it names.
  Spec spec;
  /// All the values that it has of these variants. Of any other variant, more may be true.
  std::map<std::string_view, std::vector<std::string_view>> values;
  /// The externals that it names as its dependencies. Before Spack 1.0 it has a compiler that it
  /// need not name, so then they are not known.
  std::optional<std::vector<Spec>> dependencies;

  /// Whether a directive of its recipe applies to it.
  Truth applies(const Directive& directive, const Outline& recipe) const;
  /// Whether it may have `wanted`, a `%x` or a `^x`, as a direct dependency.
  bool may_depend_on(const Spec& wanted, const Catalog& catalog) const;
};

/// The package that an external is of, which under a virtual's key is a provider.
std::string_view package_of(const config::External& external);

/// The version of an external whose spec is valid, as Spack 1.x reads it: `@1.2` is `@=1.2`.
VersionList version_of(const config::External& external);

}  // namespace spacklint::solve
