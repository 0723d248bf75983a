#include "lint/recipe/load/load_check.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/recipe/load/class_check.h"
#include "lint/recipe/load/import_check.h"
#include "lint/recipe/load/name_check.h"

namespace spacklint {
namespace {

/// Finds the faults of the module itself, and leaves out those of the files that it imports.
ImportCheck check_alone(const Module& module, const Recipe& recipe,
                        std::span<const python::FreeName> free_names) {
  ImportCheck found = check_imports(module, free_names);
  std::vector<LoadFault>& faults = found.faults;
  faults.insert(faults.end(), module.faults().begin(), module.faults().end());
  check_names(module, free_names, faults);
  if (!recipe.problem) check_class(recipe, faults);
  return found;
}

/// What keeps `imported`, or a file that it needs, from loading in the target.
std::optional<LoadFault> find_obstacle(const Module& imported, const api::Target& target) {
  std::vector<const Module*> modules = {&imported};
  for (std::size_t i = 0; i < modules.size(); ++i) {
    const Module& module = *modules[i];
    if (const auto& problem = module.problem()) {
      if (problem->kind != LoadProblem::Kind::Syntax) continue;
      return LoadFault{.place = problem->place, .message = problem->message};
    }
    // Spack's standard build systems are skipped, because nearly every recipe imports one and
    // Spack's own tests cover them.
    if (is_standard_file(module.file())) continue;
    ImportCheck found =
        check_alone(module, module.recipe(), python::find_free_names(*module.syntax()));
    for (LoadFault& fault : found.faults) {
      if (fault.effect == LoadFault::Effect::StopsLoading && target.failing(fault.working) != 0)
        return std::move(fault);
    }
    for (const NeededModule& needed : found.needed) {
      if (!contains(modules, needed.module)) modules.push_back(needed.module);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<LoadProblem> find_obstacle(const Recipe& recipe) {
  if (recipe.problem || recipe.target.is_newer) return std::nullopt;
  for (LoadFault& fault : find_load_faults(recipe, {})) {
    if (fault.effect == LoadFault::Effect::StopsLoading &&
        (fault.working & (recipe.target.releases | recipe.target.tolerated)) == 0)
      return LoadProblem{.place = fault.place,
                         .message = std::move(fault.message),
                         .identity = std::move(fault.identity)};
  }
  return std::nullopt;
}

std::vector<LoadFault> find_load_faults(const Recipe& recipe,
                                        std::span<const python::FreeName> free_names) {
  ImportCheck found = check_alone(*recipe.module, recipe, free_names);
  for (const NeededModule& needed : found.needed) {
    if (auto obstacle = find_obstacle(*needed.module, recipe.target)) {
      found.faults.push_back({.kind = LoadFault::Kind::Import,
                              .place = needed.place,
                              .message = "this module cannot be loaded",
                              .working = obstacle->working,
                              .related = obstacle->place,
                              .relation = std::move(obstacle->message)});
    }
  }
  return std::move(found.faults);
}

}  // namespace spacklint
