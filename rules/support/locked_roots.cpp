#include "rules/support/locked_roots.h"

#include "lint/base/strings.h"

namespace spacklint {
namespace {

/// The root without the pieces that Spack up to 0.22 may have dropped. It dropped a whole piece of
/// a matrix if the package lacked a variant or a dependency that the piece names.
config::Root without_droppable_pieces(config::Root root) {
  const auto* named = root.named();
  std::erase_if(root.pieces, [&](const auto* piece) {
    const Spec* spec = piece->spec();
    return piece != named && spec != nullptr &&
           (!spec->variants.empty() || !std::ranges::all_of(spec->dependencies, &Spec::direct));
  });
  return root;
}

}  // namespace

RootMatches::RootMatches(const LinkedConfigSubject& subject, const ConcreteGraph& locked)
    : wanted_by(locked.roots.size()),
      knows_all_roots(subject.configuration.is_complete() &&
                      subject.contents.lists.bad_references().empty() &&
                      !subject.contents.lists.has_run_out()) {
  // A root may name a virtual, so each locked root is indexed both by its package's name and by the
  // name that was requested.
  std::multimap<std::string, std::size_t, std::less<>> by_name;
  std::vector<std::optional<Spec>> requests;
  for (const ConcreteGraph::Root& root : locked.roots) {
    const std::string& name = locked.nodes[root.node].name;
    const auto& asked =
        requests.emplace_back(parse_spec(root.request, subject.contents.syntax).spec);
    by_name.emplace(name, requests.size() - 1);
    if (asked && asked->name != name) by_name.emplace(asked->name, requests.size() - 1);
  }
  for (const config::Root& root : subject.contents.lists.roots()) {
    if (root.named() == nullptr) {
      knows_all_roots = false;
      continue;
    }
    Spec spec = locked.format < 6 ? without_droppable_pieces(root).merged() : root.merged();
    // A `%name` that has no recipe may be a toolchain, so it is left out of the comparison.
    std::erase_if(spec.dependencies, [&](const Spec& each) {
      return each.direct && subject.catalog->package(each.name).recipe == nullptr;
    });
    const bool is_doubtful = root.is_doubtful || (root.overlaps_an_exclusion && locked.format < 5);
    bool is_locked = false;
    for (auto [each, end] = by_name.equal_range(spec.name); each != end; ++each) {
      const std::size_t node = locked.roots[each->second].node;
      const std::optional<Spec>& asked = requests[each->second];
      if (!is_doubtful && locked.nodes[node].name == spec.name &&
          !(asked && asked->satisfies(spec)) && locked.meets(node, spec) != Truth::Yes)
        continue;
      is_locked = true;
      if (wanted_by[each->second] == nullptr) wanted_by[each->second] = &root;
    }
    if (!is_locked && root.conditions.empty() && !is_doubtful) unlocked.push_back({&root, nullptr});
  }
  for (Unlocked& each : unlocked) {
    auto [other, end] = by_name.equal_range(each.root->named()->spec()->name);
    for (; other != end && each.former == nullptr; ++other) {
      if (wanted_by[other->second] != nullptr) continue;
      wanted_by[other->second] = each.root;
      each.former = &locked.roots[other->second];
    }
  }
}

Place place_of_specs(const ConfigSubject& subject) {
  const config::ConfigFile& file = subject.configuration.first_file();
  const yaml::Node::Entry* specs = file.sections().entry("specs");
  return specs != nullptr ? specs->key->place : Place{&file.source, {}};
}

}  // namespace spacklint
