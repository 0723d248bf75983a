#pragma once

#include <string>
#include <vector>

#include "lint/recipe/facts.h"

namespace spacklint {

namespace python {
class SyntaxTree;
}
struct Doubt;
struct EvaluatedClass;
class Module;

/// A package's facts together with the code that they come from. It points into a `Module`.
struct Recipe : PackageFacts {
  /// The syntax tree of the recipe's file, or null if the file could not be parsed.
  const python::SyntaxTree* syntax = nullptr;
  /// The evaluated file. It is null if the recipe has a `problem`.
  const Module* module = nullptr;
  /// The package's class. It is null if the recipe has a `problem`.
  const EvaluatedClass* evaluated = nullptr;

  api::Target target;
  /// Whether Spack imports its API into the recipe before the first line, as under package API 1.
  bool has_implicit_import = false;
  /// Whether the class is no package, but a base class in a module of its own. Its subclasses may
  /// add any member and any directive.
  bool is_base_class = false;
  /// The places and reasons for which some facts are marked as `unknown`.
  std::vector<const Doubt*> doubts;
  /// The modules that the recipe imports from repositories that were not given.
  std::vector<std::string> missing_imports;
};

}  // namespace spacklint
