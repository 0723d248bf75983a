#include "lint/solve/graph.h"

#include <algorithm>

#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/solve/checks.h"
#include "lint/solve/expansion.h"
#include "lint/solve/site_rules.h"

namespace spacklint::solve {

using Role = Node::Role;

Graph::Graph(const Catalog& packages, const PossibleGraph* possible, const Site* configured)
    : Encoder(false),
      catalog(packages),
      request(possible),
      site(configured),

      allows_deprecated(formula.fresh()),
      allows_externals(formula.fresh()),
      allows_unlisted(site != nullptr ? formula.fresh() : kTrue) {
  prefers_defaults = request != nullptr;
  heeds_sticky = request != nullptr || site != nullptr;
  by_scope_.resize(formula.search.add_scope(kTrue) + 1);
  add_hosts(0, !catalog.rules.compilers_are_packages);
}

std::string_view Graph::platform() const {
  return std::ranges::find_if(platforms_,
                              [&](const auto& each) { return formula.holds(each.second); })
      ->first;
}

void Graph::replace(Package package) {
  const Package& kept = replacements_.emplace_back(std::move(package));
  entries_[kept.name].package = &kept;
}

Graph::Entry& Graph::entry(std::string_view name) {
  if (const auto found = entries_.find(name); found != entries_.end()) return found->second;
  const Package& package = catalog.package(name);
  std::optional<Package> changed = site != nullptr ? site->as_configured(package) : std::nullopt;
  return entries_[package.name] = {changed ? &replacements_.emplace_back(std::move(*changed))
                                           : &package};
}

Node& Graph::add_node(const Package& package, Role role) {
  const Literal present = formula.fresh();
  const int scope = formula.search.add_scope(present);
  const bool is_declared = role == Role::Built && !package.has_other_versions;
  Node& node =
      nodes_.emplace_back(Node{package, role, static_cast<int>(nodes_.size()), present, scope,
                               VersionLadder(formula, scope, is_declared ? &package : nullptr)});
  by_scope_.push_back(&node);
  if (role == Role::Virtual) node.has_version = unknown(node);
  return node;
}

const std::vector<Node*>& Graph::nodes_of(const Package& package) {
  using Kind = Package::Kind;
  std::vector<Node*>& nodes = entry(package.name).nodes;
  if (!nodes.empty() || package.kind == Kind::Missing || package.kind == Kind::Language)
    return nodes;
  const auto add = [&](Role role, int count) {
    for (int i = 0; i < count; ++i) nodes.emplace_back(&add_node(package, role))->is_second = i > 0;
  };
  if (package.kind != Kind::Ordinary) {
    const bool is_virtual = package.kind == Kind::Virtual;
    add(is_virtual ? Role::Virtual : Role::External, is_virtual ? 1 : package.most_nodes);
    return nodes;
  }
  const Site::Rules* rules = site != nullptr ? &site->rules_for(package) : nullptr;
  const bool is_buildable =
      rules != nullptr ? rules->is_buildable : catalog.rules.may_build(package.name);
  const bool is_listed = rules != nullptr && (!rules->externals.empty() || site->is_open());
  const bool is_usual = package.name == kUsualCompiler;
  if (is_usual || is_listed || !is_buildable ||
      (request == nullptr &&
       (package.lacks_versions() || package.recipe->is_meant_as_external()))) {
    const bool has_one = rules == nullptr || (rules->externals.size() == 1 && !site->is_open());
    add(Role::External, has_one ? 1 : package.most_nodes);
    if (!is_usual && site == nullptr) {
      formula.require({nodes.back()->present}, {allows_externals},
                      formula.add_cause({Cause::Kind::Unbuildable, &package}));
    }
  }
  if (is_buildable) add(Role::Built, package.most_nodes);
  for (Node* node : nodes) {
    if (site != nullptr && !node->is_built()) restrict_external(*this, *node, nodes);
  }
  return nodes;
}

std::vector<Option> Graph::choose_among(const Node& owner, const std::vector<Node*>& nodes) {
  std::vector<Option> options;
  Literal none_before = kTrue;
  for (Node* const& node : nodes) {
    const Literal takes =
        &node != &nodes.back() ? formula.choice(owner.scope, Rank::Slot, true) : kTrue;
    options.push_back({formula.all_of({none_before, takes}), node});
    none_before = formula.all_of({none_before, -takes});
  }
  return options;
}

Link* Graph::link(Node& node, std::string_view name) {
  if (const auto found = node.links.find(name); found != node.links.end()) return &found->second;
  const auto need = node.package.needs.find(name);
  if (!node.is_built() || need == node.package.needs.end()) return nullptr;
  Link& link = node.links[need->first] = {.to = &package(name), .active = formula.fresh()};
  formula.require({link.active}, {node.present});
  const auto is_linked = [](const Need::Line& line) { return (line.types & (kLink | kRun)) != 0; };
  if (std::ranges::all_of(need->second.lines, is_linked)) {
    link.is_linked = link.active;
  } else if (std::ranges::any_of(need->second.lines, is_linked)) {
    formula.require({link.is_linked = formula.fresh()}, {link.active});
  }
  link.options = choose_among(node, nodes_of(*link.to));
  return &link;
}

const std::vector<Option>& Graph::providers(Node& node) {
  if (!node.providers.empty()) return node.providers;
  for (const std::string_view name : node.package.providers) {
    for (Node* provider : nodes_of(package(name)))
      node.providers.push_back({formula.fresh(), provider});
  }
  // An external provider is tried first, because it gives the smallest graph. For a request, built
  // providers come first, because the user expects to see those.
  std::stable_partition(node.providers.begin(), node.providers.end(), [&](const Option& option) {
    return option.node->is_built() == (request != nullptr);
  });
  for (const Option& option : node.providers) {
    formula.prefer(node.scope, Rank::Slot, option.chosen);
    formula.require({option.chosen}, {node.present});
    formula.require({option.chosen}, {option.node->present});
  }
  return node.providers;
}

Literal Graph::is_provider(const Node& provider, std::string_view name) {
  const Package& provided = package(name);
  if (provided.kind != Package::Kind::Virtual) return unknown(provider);
  const std::vector<Option>& options = providers(*nodes_of(provided)[0]);
  const auto found = std::ranges::find(options, &provider, &Option::node);
  return found != options.end() ? found->chosen : -kTrue;
}

const std::vector<Node*>& Graph::listed_compilers(const Package& package) {
  std::vector<Node*>& nodes = entry(package.name).listed_compilers;
  if (!nodes.empty()) return nodes;
  for (const ListedExternal& external : site->rules_for(package).externals) {
    Node& node = *nodes.emplace_back(&add_node(package, Role::Compiler));
    make_external(*this, node, external, node.present);
  }
  return nodes;
}

Literal Graph::frees_sticky(const Node& node, std::string_view variant) {
  if (site == nullptr) return 0;
  return site->may_set(node.package.name, variant) ? kTrue : allows_unlisted;
}

Literal Graph::mark(const Node& node, std::string_view kind, int number) {
  Literal& literal = marks_[{node.number, number, std::string(kind)}];
  if (literal == 0) literal = formula.fresh();
  return literal;
}

Node& Graph::set_root(const Package& package) {
  const std::vector<Node*>& nodes = nodes_of(package);
  const auto built = std::ranges::find_if(nodes, &Node::is_built);
  return set_root(built != nodes.end() ? **built : *nodes[0]);
}

Node& Graph::set_root(Node& node) {
  root_ = &node;
  is_root_ = formula.fresh();
  formula.require({is_root_}, {root_->present});
  add_root_rules(*this, node, is_root_);
  return *root_;
}

Answer Graph::solve(const Conjunction& assumptions) {
  return formula.search.solve(assumptions, limits::kGraphSteps);
}

std::vector<Node*> Graph::present_nodes() const {
  std::vector<Node*> present;
  for (const int scope : formula.search.open_scopes()) {
    if (by_scope_[scope] != nullptr) present.push_back(by_scope_[scope]);
  }
  return present;
}

void Graph::open_scope(int scope) {
  if (by_scope_[scope] != nullptr) expand(*this, *by_scope_[scope]);
}

void Graph::check_model() { add_broken_rules(*this); }

}  // namespace spacklint::solve
