#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/recipe/module.h"

/// Where Spack 1.x has what 0.x had elsewhere, and the edits that follow it there. An edit is only
/// made if every release of the file's target takes the result.
namespace spacklint {

using Replacements = std::vector<LoadFault::Replacement>;

/// A name with attributes, such as `spack.util.git.git`.
struct DottedUse {
  /// From the name alone to the whole.
  std::vector<const python::Node*> prefixes;
  /// The module that the name stands for, then each attribute added.
  std::vector<std::string> paths;

  /// Nothing unless `attribute` is a plain name with attributes.
  static std::optional<DottedUse> of(const python::SyntaxTree& tree, const python::Node& attribute);
};

/// The name that a module of Spack 0.x has in 1.x; empty if it has not moved.
std::string new_name_of(const Module& importer, std::string_view module);

/// The module from which Spack 1.x recipes import `name`; empty if none is known.
std::string home_of(std::string_view name);

/// Makes an import statement take each module and name from its new place.
Replacements move_import(const Module& file, const python::Node& statement);

/// Renames the modules in each `import a.b` and in each use of `a.b`, and imports those that were
/// only reached through the name `spack`.
Replacements move_dotted_uses(const Module& file);

/// Adds an import statement before the file's others.
LoadFault::Replacement add_import(const Module& file, std::string_view statement);

/// Whether the target is Spack 1.x alone.
bool is_only_for_spack_1(const Module& file);

}  // namespace spacklint
