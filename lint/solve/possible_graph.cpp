#include "lint/solve/possible_graph.h"

#include <algorithm>

#include "lint/base/parallel.h"
#include "lint/base/strings.h"

namespace spacklint::solve {

PossibleGraph::PossibleGraph(const Catalog& catalog, const std::vector<const Package*>& roots,
                             unsigned jobs)
    : all_(catalog, roots, kAnyType, jobs),
      linked_(catalog, roots, kLink | kRun, 1),
      is_complete_(std::ranges::all_of(all_.packages, [](const Package* package) {
        return package->kind != Package::Kind::Unknown &&
               (package->recipe == nullptr || package->recipe->knows(kDependencies));
      })) {}

PossibleGraph::Walk::Walk(const Catalog& catalog, std::vector<const Package*> roots, unsigned types,
                          unsigned jobs)
    : packages(std::move(roots)) {
  for (const Package* root : packages) places[root->name];
  const auto is_followed = [&](const Need::Line& line) { return (line.types & types) != 0; };
  for (std::size_t next = 0; next < packages.size();) {
    std::vector<std::string_view> names;
    const auto meet = [&](std::string_view name) -> std::vector<std::size_t>& {
      const auto [entry, is_new] = places.try_emplace(name);
      if (is_new) names.push_back(name);
      return entry->second;
    };
    for (; next < packages.size(); ++next) {
      const Package& package = *packages[next];
      if (package.kind == Package::Kind::Runtime) continue;
      for (const auto& [name, need] : package.needs) {
        if (std::ranges::any_of(need.lines, is_followed)) meet(name).push_back(next);
      }
      for (const std::string_view name : package.providers) meet(name);
    }
    packages.resize(next + names.size());
    parallel_for(names.size(), jobs,
                 [&](std::size_t i) { packages[next + i] = &catalog.package(names[i]); });
  }
}

std::vector<const Package*> PossibleGraph::Walk::dependents(const Package& package) const {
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
