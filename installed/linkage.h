#pragma once

#include "installed/built_recipe.h"
#include "installed/library_search.h"

namespace spacklint::installed {

/// One library that some of a package's binaries name, and where the loader finds it.
struct Link {
  enum class Origin : std::uint8_t {
    /// The package's own prefix, or anywhere if it is a runtime or in `unresolved_libraries`.
    Allowed,
    /// Another node of the spec, which may be an external.
    Dependency,
    /// The system, or a package of Spack's that is not in the spec.
    Outside,
    Nowhere,
  };

  std::string name;
  /// Empty if the loader finds none.
  std::string path;
  std::vector<const Binary*> users{};
  Origin origin = Origin::Allowed;
  /// The dependency. For the last two origins, it is the node that should have given the library,
  /// and 0 if there is none.
  std::size_t node = 0;
  /// For the last two origins, the package that would give it; empty if none is known.
  std::string package{};
  /// It lies among the system's files with an external, and may be a part of that.
  bool may_be_of_external = false;

  /// The first of the `users` that takes a symbol from it; null if the linker only passed it on.
  const Binary* true_user() const;
};

/// In the order of the binaries.
std::vector<Link> find_links(const std::string& prefix, const std::vector<Binary>& binaries,
                             const BuiltRecipe& built, const LibrarySearch& search);

/// Whether the node is a compiler, a compiler's runtime or the C library, which Spack adds itself.
bool is_of_toolchain(const BuiltRecipe& built, std::size_t node);

}  // namespace spacklint::installed
