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
  /// How Spack fills in a variant that the external's spec leaves out.
  enum class Completion : std::uint8_t {
    /// The solver chooses the variant's values, as it did before Spack 1.1.
    Free,
    Defaults,
    /// The external does not have the variant at all.
    None,
  };

  ListedExternal(const config::External& listed, const Package& package,
                 const config::Contents& contents, Completion completion);

  const config::External* source;
  /// The external's version, and the variants that its spec names.
  Spec spec;
  /// The complete list of values of each variant for which that is known. A variant that is not a
  /// key here may have any values that `spec` allows.
  std::map<std::string_view, std::vector<std::string_view>> values;
  /// The dependencies that the external names, or nothing if they are not known. They are never
  /// known before Spack 1.0, where an external has a compiler that it need not name.
  std::optional<std::vector<Spec>> dependencies;

  /// Whether a directive of the package's recipe applies to this external.
  Truth applies(const Directive& directive, const Outline& recipe) const;
  /// Whether this external may have `wanted`, a `%x` or a `^x`, as a direct dependency.
  bool may_depend_on(const Spec& wanted, const Catalog& catalog) const;
};

/// The name of the external's package. For an external that is listed under a virtual, this is the
/// provider that its spec names.
std::string_view package_of(const config::External& external);

/// The version of an external whose spec is valid, as Spack 1.x reads it: `@1.2` is `@=1.2`.
VersionList version_of(const config::External& external);

}  // namespace spacklint::solve
