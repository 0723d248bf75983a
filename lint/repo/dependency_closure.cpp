#include "lint/repo/dependency_closure.h"

#include <algorithm>

#include "lint/api/packages.h"
#include "lint/base/strings.h"

namespace spacklint {

bool is_injected(std::string_view name) {
  return name.ends_with("-runtime") || api::is_listed_as("injected", name);
}

bool DependencyClosure::may_hold(const Outline& root, std::string_view name) {
  // Before Spack 1.0, `spec[name]` fell back to searching the whole graph.
  return finds(root, view_.is_current() ? Depth::Linked : Depth::Whole, name);
}

bool DependencyClosure::may_depend_directly(const Outline& root, std::string_view name) {
  return finds(root, Depth::Direct, name);
}

bool DependencyClosure::may_be_anywhere(const Outline& root, std::string_view name) {
  return finds(root, Depth::Whole, name);
}

bool DependencyClosure::finds(const Outline& root, Depth depth, std::string_view name) {
  if (name == root.name || !root.knows(kDependencies) || is_injected(name) ||
      root.may_depend_on(name)) {
    return true;
  }
  if (provides_a_dependency(root, name) || contains(root.provided_names(), name)) return true;
  auto entry = searches_.find({&root, depth});
  if (entry == searches_.end()) {
    const std::uint8_t types = depth == Depth::Whole ? kAnyType : kLink | kRun;
    Walk walk(view_.index, {.types = types, .own = &view_.recipe});
    for (const Outline::Edge& edge : root.edges)
      walk.add(edge.name, nullptr, depth != Depth::Direct && (edge.types & types) != 0);
    entry = searches_.emplace(std::pair(&root, depth), Search{std::move(walk)}).first;
  }
  auto& [walk, met_unknown] = entry->second;
  // A recipe with unknown dependencies may hide `name`, but only if `name` can be a package at all.
  const bool may_be_hidden = !view_.index.is_complete() || view_.is_known_package(name);
  while (!(met_unknown && may_be_hidden) && !walk.has_met(name)) {
    const Walk::Stop* stop = walk.step();
    if (stop == nullptr) return false;
    met_unknown = met_unknown || stop->is_unknown;
  }
  return true;
}

bool DependencyClosure::provides_a_dependency(const Outline& root, std::string_view name) const {
  const Outline* provider = view_.outline_of(name);
  return provider != nullptr &&
         std::ranges::any_of(provider->provides, [&](const ProvidesDirective* provided) {
           const Spec* spec = provided->spec.spec();
           return spec != nullptr && root.may_depend_on(spec->name) &&
                  view_.index.is_virtual(spec->name);
         });
}

}  // namespace spacklint
