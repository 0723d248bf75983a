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
  /// Null if the file could not be parsed.
  const python::SyntaxTree* syntax = nullptr;
  /// The evaluator's view of the file, and of the package's class. Both are null with a `problem`.
  const Module* module = nullptr;
  const EvaluatedClass* evaluated = nullptr;

  api::Target target;
  /// Spack imports its API into the recipe before the first line, as in a repository of API 1.
  bool has_implicit_import = false;
  /// Why `unknown` is not empty.
  std::vector<const Doubt*> doubts;
  /// Modules that the recipe imports, of repositories that were not given.
  std::vector<std::string> missing_imports;
};

}  // namespace spacklint
