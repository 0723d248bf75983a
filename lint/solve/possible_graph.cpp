#include "lint/solve/possible_graph.h"

#include <algorithm>

#include "lint/base/parallel.h"
#include "lint/base/strings.h"
#include "lint/repo/walk.h"

namespace spacklint::solve {

PossibleGraph::PossibleGraph(const Catalog& catalog, const std::vector<const Package*>& roots,
                             unsigned jobs)
    : all_(catalog, roots, kBuild | kLink | kRun, jobs),
      linked_(catalog, roots, kLink | kRun, 1),
      // The walk follows the index's default recipes, so it may miss dependencies if a spec chooses
      // another namespace.
      is_complete_(catalog.choice.namespaces.empty() &&
                   std::ranges::all_of(all_.packages, [](const Package* package) {
                     return package->kind != Package::Kind::Unknown &&
                            (package->recipe == nullptr || package->recipe->knows(kDependencies));
                   })) {}

PossibleGraph::Reached::Reached(const Catalog& catalog, const std::vector<const Package*>& roots,
                                std::uint8_t types, unsigned jobs) {
  const auto comes_with_the_compiler = [&](std::string_view name) {
    const Outline* package = catalog.index.outline(name);
    return is_language(name) || (package != nullptr && package->has_tag("runtime") == true);
  };
  Walk walk(catalog.index, {.types = types, .ends_at = comes_with_the_compiler});
  for (const Package* root : roots) walk.add(root->name);
  walk.finish(jobs);
  packages.resize(walk.stops().size());
  parallel_for(packages.size(), jobs,
               [&](std::size_t i) { packages[i] = &catalog.package(walk.stops()[i].name); });
  for (std::size_t i = 0; i < packages.size(); ++i) {
    std::ranges::copy_if(
        walk.stops()[i].above, std::back_inserter(places[packages[i]->name]),
        [&](std::size_t above) { return above != i && walk.stops()[above].package != nullptr; });
  }
}

std::vector<const Package*> PossibleGraph::Reached::dependents(const Package& package) const {
  std::vector<std::string_view> names = package.provides;
  names.emplace_back(package.name);
  std::vector<std::size_t> all;
  for (const std::string_view name : names) {
    if (const auto found = places.find(name); found != places.end() && !is_language(name))
      all.insert(all.end(), found->second.begin(), found->second.end());
  }
  sort_unique(all);
  std::vector<const Package*> found;
  found.reserve(all.size());
  for (const std::size_t place : all) found.push_back(packages[place]);
  return found;
}

}  // namespace spacklint::solve
