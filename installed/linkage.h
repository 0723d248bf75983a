#pragma once

#include "installed/built_recipe.h"
#include "installed/library_search.h"

namespace spacklint::installed {

/// One library that some of a package's binaries name, and where the loader finds it.
struct Link {
  enum class Origin : std::uint8_t {
    /// The library is in the package's own prefix, is a runtime library, or is listed in the
    /// recipe's `unresolved_libraries`.
    Allowed,
    /// The library belongs to another node of the spec, which may be an external.
    Dependency,
    /// The library belongs to the system, or to a Spack package that is not in the spec.
    Outside,
    Nowhere,
  };

  std::string name;
  /// The file that the loader takes for the library. It is empty if the loader finds none.
  std::string path;
  std::vector<const Binary*> users{};
  Origin origin = Origin::Allowed;
  /// The index of the node that owns the library. For `Outside` and `Nowhere`, it is the node that
  /// should have supplied the library, or 0 if there is none.
  std::size_t node = 0;
  /// For `Outside` and `Nowhere`, the package that would supply the library; empty if none is
  /// known.
  std::string package{};
  /// Whether the library may be part of an external of the spec, because both lie among the
  /// system's files.
  bool may_be_of_external = false;

  /// The first of `users` that takes a symbol from the library. Returns null if the library was
  /// linked but none of them uses it.
  const Binary* true_user() const;
};

/// Finds the libraries that `binaries` need, and where each comes from, in the order of `binaries`.
std::vector<Link> find_links(const std::string& prefix, const std::vector<Binary>& binaries,
                             const BuiltRecipe& built, const LibrarySearch& search);

/// Whether the node is a compiler, a compiler's runtime or the C library, which Spack adds itself.
bool is_of_toolchain(const BuiltRecipe& built, std::size_t node);

}  // namespace spacklint::installed
