#include "rules/support/locked_roots.h"

#include "lint/base/strings.h"

namespace spacklint {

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
    Spec spec = root.merged();
    // A `%name` that has no recipe may be a toolchain, so it is left out of the comparison.
    std::erase_if(spec.dependencies, [&](const Spec& each) {
      return each.direct && subject.catalog->package(each.name).recipe == nullptr;
    });
    // Up to Spack 0.22, constraints of a matrix that did not suit the package were dropped. So in
    // an older lockfile, a root from a matrix is matched by its name alone.
    const bool is_unsure = root.is_doubtful || (root.pieces.size() > 1 && locked.format < 6);
    bool is_locked = false;
    for (auto [each, end] = by_name.equal_range(spec.name); each != end; ++each) {
      const std::size_t node = locked.roots[each->second].node;
      const std::optional<Spec>& asked = requests[each->second];
      if (!is_unsure && locked.nodes[node].name == spec.name &&
          !(asked && asked->satisfies(spec)) && locked.meets(node, spec) != Truth::Yes)
        continue;
      is_locked = true;
      if (wanted_by[each->second] == nullptr) wanted_by[each->second] = &root;
    }
    if (!is_locked && root.conditions.empty() && !root.is_doubtful)
      unlocked.push_back({&root, nullptr});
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
