#include "lint/repo/dependency_closure.h"

#include <algorithm>

#include "lint/base/strings.h"

namespace spacklint {

bool is_injected(std::string_view name) {
  return name.ends_with("-runtime") || is_one_of(name, {"compiler-wrapper", "libc", "glibc", "musl",
                                                        "fortran-rt", "libgfortran", "libifcore"});
}

bool DependencyClosure::may_hold(const Recipe& root, std::string_view name) {
  // Until Spack 1.0, a look-up went on to search the whole graph.
  return finds(root, view_.is_current() ? Depth::Linked : Depth::Whole, name);
}

bool DependencyClosure::may_depend_directly(const Recipe& root, std::string_view name) {
  return finds(root, Depth::Direct, name);
}

bool DependencyClosure::may_be_anywhere(const Recipe& root, std::string_view name) {
  return finds(root, Depth::Whole, name);
}

bool DependencyClosure::finds(const Recipe& root, Depth depth, std::string_view name) {
  if (name == root.name || !root.knows(kDependencies) || is_injected(name) ||
      root.may_depend_on(name)) {
    return true;
  }
  if (provides_a_dependency(root, name)) return true;
  const auto [entry, is_new] = searches_.try_emplace({&root, depth});
  Search& search = entry->second;
  if (is_new) {
    for (const auto* provided : root.provides) {
      if (provided->spec.spec() != nullptr) search.found[provided->spec.spec()->name] = true;
    }
    for (const auto& [needed, types, positions] : root.edges) {
      search.add(needed, depth == Depth::Whole ||
                             (depth == Depth::Linked && (types & (kLink | kRun)) != 0));
    }
  }
  // Whatever a recipe that is not understood depends on, it is a package.
  const bool may_be_hidden = !view_.index.is_complete() || view_.is_known_package(name);
  const auto is_found = [&] {
    return (search.met_unknown && may_be_hidden) || search.found.find(name) != nullptr;
  };
  while (!is_found() && !search.waiting.empty()) {
    const auto [next, descend] = search.waiting.front();
    search.waiting.pop_front();
    open(search, depth, next, descend);
  }
  return is_found();
}

bool DependencyClosure::provides_a_dependency(const Recipe& root, std::string_view name) const {
  const Recipe* provider = view_.recipe_of(name);
  return provider != nullptr &&
         std::ranges::any_of(provider->provides, [&](const ProvidesDirective* provided) {
           const Spec* spec = provided->spec.spec();
           return spec != nullptr && root.may_depend_on(spec->name) &&
                  view_.index.is_virtual(spec->name);
         });
}

void DependencyClosure::Search::add(std::string_view name, bool descend) {
  std::optional<bool>& descended = queued[name];
  if (descended && (*descended || !descend)) return;
  descended = descend;
  found[name] = true;
  waiting.emplace_back(name, descend);
}

void DependencyClosure::open(Search& search, Depth depth, std::string_view name,
                             bool descend) const {
  const auto add = [&](std::string_view next) { search.add(next, descend); };
  const Recipe* recipe = view_.recipe_of(name);
  if (recipe == nullptr || recipe->is_virtual) {
    search.met_unknown = search.met_unknown || !view_.index.is_complete();
    for (const std::string& provider : view_.index.providers(name)) add(provider);
    return;
  }
  search.met_unknown =
      search.met_unknown || !recipe->knows(kProvides) || (descend && !recipe->knows(kDependencies));
  for (const auto* provided : recipe->provides) {
    if (provided->spec.spec() != nullptr) search.found[provided->spec.spec()->name] = true;
  }
  if (!descend) return;
  for (const auto& [needed, types, positions] : recipe->edges) {
    if (depth == Depth::Whole || (types & (kLink | kRun)) != 0) add(needed);
  }
}

}  // namespace spacklint
