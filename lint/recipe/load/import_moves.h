#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/recipe/module.h"

/// Knows where Spack 1.x moved the modules and names of 0.x, and makes the edits that update a
/// file's imports. An edit is made only if every targeted release accepts the result.
namespace spacklint {

using Replacements = std::vector<LoadFault::Replacement>;

/// A name with attributes, such as `spack.util.git.git`.
struct DottedUse {
  /// The syntax nodes of each prefix of the dotted name, such as `a`, `a.b` and `a.b.c`.
  std::vector<const python::Node*> prefixes;
  /// The dotted path of each of `prefixes`, starting with the module that the first name stands
  /// for.
  std::vector<std::string> paths;

  /// Splits a dotted name. Returns nothing unless `attribute` is a plain name with attributes.
  static std::optional<DottedUse> of(const python::SyntaxTree& tree, const python::Node& attribute);
};

/// The name that a module of Spack 0.x has in 1.x; empty if it has not moved.
std::string new_name_of(const Module& importer, std::string_view module);

/// The module from which Spack 1.x recipes import `name`; empty if none is known.
std::string home_of(std::string_view name);

/// Returns the edits that make an import statement take each module and name from where Spack 1.x
/// has it.
Replacements move_import(const Module& file, const python::Node& statement);

/// Returns the edits that rename moved modules in each `import a.b` and each use of `a.b`. They
/// also add imports for the modules that the file reached only through the name `spack`.
Replacements move_dotted_uses(const Module& file);

/// Returns the edit that adds an import statement before the file's other imports.
LoadFault::Replacement add_import(const Module& file, std::string_view statement);

/// Whether the target is Spack 1.x alone.
bool is_only_for_spack_1(const Module& file);

}  // namespace spacklint
