#pragma once

#include <span>
#include <vector>

#include "lint/python/symbols.h"
#include "lint/recipe/module.h"

namespace spacklint {

/// A repository's module that a file cannot load without, and the place where the file imports it.
struct NeededModule {
  const Module* module = nullptr;
  Place place;
};

struct ImportCheck {
  std::vector<LoadFault> faults;
  std::vector<NeededModule> needed;
};

/// Checks a file's import statements, and its uses of Spack's modules.
ImportCheck check_imports(const Module& module, std::span<const python::FreeName> free_names);

}  // namespace spacklint
