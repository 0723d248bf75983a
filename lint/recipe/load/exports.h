#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "lint/base/suggest.h"
#include "lint/recipe/module.h"

/// Which modules and names a file can import, by release. What is not known counts as present.
namespace spacklint {

inline constexpr std::string_view kBuildSystems = "spack_repo.builtin.build_systems";

/// Whether `name` is the module `package`, or one below it.
bool is_in_package(std::string_view name, std::string_view package);

/// Whether the top-level package of the module `name` ships with some release of Spack.
bool is_spacks_module(std::string_view name);

/// The releases in which `importer` can import the module `name`.
api::Releases releases_with_module(const Module& importer, std::string_view name);

/// The releases in which `from module import name` works, if the module is there at all.
api::Releases releases_with_export(const Module& importer, std::string_view module,
                                   std::string_view name);

/// Suggests the module that a misspelt `name` may have meant.
std::optional<Suggestion> suggest_module(std::string_view name, api::Releases among);
/// Suggests what a misspelt `name` that is imported from `module` may have meant.
std::optional<Suggestion> suggest_export(const Module& importer, std::string_view module,
                                         std::string_view name);

/// The globals that a file has without setting them: from `import *`, and from Spack.
class StarImports {
 public:
  /// Collects the module's star imports that come before the byte offset `before`.
  explicit StarImports(const Module& module, std::uint32_t before = UINT32_MAX);

  bool has(std::string_view module) const;
  api::Releases releases_giving(std::string_view name) const;
  /// The releases that would define the global `name` if `from spack import *` still gave the
  /// package API.
  api::Releases releases_meant_to_give(std::string_view name) const;

 private:
  const Module& module_;
  std::vector<std::string_view> modules_;
};

}  // namespace spacklint
