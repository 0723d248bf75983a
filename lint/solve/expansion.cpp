#include "lint/solve/expansion.h"

#include <algorithm>
#include <utility>

#include "lint/base/strings.h"
#include "lint/solve/compilers.h"
#include "lint/solve/dependencies.h"
#include "lint/solve/site_rules.h"
#include "lint/solve/variants.h"

namespace spacklint::solve {
namespace {

using Kind = Cause::Kind;

/// Calls `visit(const ProvidesDirective&)` on the lines by which `provider` provides `name`.
template <typename Visit>
void for_each_provides(const Node& provider, std::string_view name, Visit visit) {
  for (const ProvidesDirective* line : provider.package.recipe->provides) {
    if (line->spec.spec() != nullptr && line->spec.spec()->name == name) visit(*line);
  }
}

void add_provider(Graph& graph, Node& node, const Option& option) {
  Formula& formula = graph.formula;
  Node& provider = *option.node;
  if (provider.package.kind == Package::Kind::Unknown) return;
  Literals conditions;
  const ProvidesDirective* first = nullptr;
  // Every `provides` whose condition holds constrains the virtual's version, so their ranges
  // intersect.
  for_each_provides(provider, node.package.name, [&](const ProvidesDirective& line) {
    if (first == nullptr) first = &line;
    conditions.push_back(formula.all_of(graph.applies(provider, line)));
    impose(graph, node, *line.spec.spec(), {option.chosen, conditions.back()},
           formula.add_cause({Kind::Provides, &provider.package, &line, node.package.name}));
  });
  if (provider.package.recipe->knows(kProvides)) {
    formula.require(
        std::span(&option.chosen, 1), conditions,
        formula.add_cause({Kind::ProvidesOnlyIf, &provider.package, first, node.package.name}));
  }
}

void expand_virtual(Graph& graph, Node& node) {
  Literals chosen;
  for (const Option& option : graph.providers(node)) {
    chosen.push_back(option.chosen);
    add_provider(graph, node, option);
  }
  const int cause = graph.formula.add_cause({Kind::Providers, &node.package});
  graph.formula.require(std::span(&node.present, 1), chosen, cause);
  graph.formula.at_most_one(kTrue, chosen, cause);
}

/// Puts the recipe of one built node into the formula.
class RecipeEncoder {
 public:
  RecipeEncoder(Graph& graph, Node& node)
      : graph_(graph),
        formula_(graph.formula),
        node_(node),
        package_(node.package),
        recipe_(*node.package.recipe) {}

  void encode() {
    if (!package_.has_other_versions) add_versions();
    // The answer to a request shows every variant, so all are encoded. Otherwise a variant is
    // encoded only when some spec names it.
    if (graph_.request != nullptr) {
      for (const VariantDirective* variant : recipe_.variants)
        variant_of(graph_, node_, variant->name->value);
    }
    for (const ConflictDirective* conflict : recipe_.conflicts) add_conflict(*conflict);
    for (const RequirementDirective* requirement : recipe_.requirements)
      graph_.add_requirement(node_, *requirement, [&](const Spec& spec, const Conjunction& guard) {
        note_required_variants(spec, guard);
      });
    for (const auto& [name, need] : package_.needs) add_need(*graph_.link(node_, name), need);
    for (const auto& [name, link] : node_.links) {
      if (link.to->kind == Package::Kind::Virtual) add_provided_together(link);
      const DependencyDirective* extension = package_.needs.at(name).extension;
      if (extension != nullptr && link.to->most_nodes > 1) add_extension(link, *extension);
    }
  }

 private:
  int cause(Kind kind, const Directive* directive = nullptr, std::string_view name = {}) {
    return graph_.add_cause(node_, kind, directive, name);
  }

  Conjunction while_present(Conjunction literals) const {
    literals.push_back(node_.present);
    return literals;
  }

  void add_versions() {
    const std::vector<Release>& releases = package_.releases;
    if (releases.empty()) formula_.require({node_.present}, {}, cause(Kind::NoVersions));
    for (std::size_t first = 0, last = 0; first < releases.size(); first = ++last) {
      const Release& release = releases[first];
      while (last + 1 < releases.size() && releases[last + 1].hosts == release.hosts &&
             releases[last + 1].is_deprecated == release.is_deprecated)
        ++last;
      const auto require = [&](Literal outcome, int why) {
        formula_.require(while_present(node_.version.among(first, last)), std::span(&outcome, 1),
                         why);
      };
      if (release.is_deprecated && graph_.catalog.rules.refuses_deprecated)
        require(graph_.allows_deprecated, cause(Kind::Deprecated));
      if (release.hosts != kEveryHost)
        require(graph_.on_hosts(release.hosts), cause(Kind::HostVersion, release.directive));
    }
  }

  void add_conflict(const ConflictDirective& conflict) {
    const Spec* spec = conflict.spec.spec();
    if (spec == nullptr || !conflict.certain || conflict.when.partly_unknown) return;
    if (spec->name.empty() || spec->name == package_.name)
      return graph_.add_conflict(node_, conflict);
    const Conjunction forbidden = while_present(graph_.applies(node_, conflict));
    for (Node* other : graph_.nodes_of(graph_.package(spec->name))) {
      Conjunction both = graph_.holds(*other, *spec);
      both.append(forbidden);
      both.push_back(other->present);
      node_.foreign_conflicts.push_back({&conflict, other, formula_.all_of(std::move(both))});
    }
  }

  void note_required_variants(const Spec& spec, const Conjunction& guard) {
    note_set_variants(graph_, node_, spec, guard);
    for (const Spec& dependency : spec.dependencies) {
      if (dependency.variants.empty()) continue;
      for (Node* other : graph_.nodes_of(graph_.package(dependency.name)))
        note_set_variants(graph_, *other, dependency, guard);
    }
  }

  void add_need(const Link& link, const Need& need) {
    Literals conditions;
    Literals linking;
    for (const auto& [directive, types] : need.lines) {
      const Literal holds = formula_.all_of(while_present(graph_.applies(node_, *directive)));
      if (holds == -kTrue) continue;
      const int needed = cause(Kind::Dependency, directive, link.to->name);
      const bool is_linked = (types & (kLink | kRun)) != 0;
      formula_.require({holds}, {is_linked ? link.is_linked : link.active}, needed);
      // When Spack merges the `depends_on` directives that have the same condition, it drops the
      // `%x` of all but the first.
      const bool may_be_merged = contains(conditions, holds);
      for (const Option& option : link.options) {
        impose(graph_, *option.node, *directive->spec.spec(), {holds, option.chosen}, needed,
               may_be_merged);
      }
      conditions.push_back(holds);
      if (is_linked) linking.push_back(holds);
    }
    const int only_if = cause(Kind::OnlyIf, nullptr, link.to->name);
    formula_.require(std::span(&link.active, 1), conditions, only_if);
    if (link.is_linked != link.active)
      formula_.require(std::span(&link.is_linked, 1), linking, only_if);
    for (const Option& option : link.options)
      formula_.require({link.active, option.chosen}, {option.node->present});
    if (link.to->kind == Package::Kind::Missing)
      formula_.require({link.active}, {}, formula_.add_cause({Kind::Missing, link.to}));
  }

  /// Encodes a `provides` that lists several virtuals: a node that needs two of them takes both
  /// from that provider, or neither.
  void add_provided_together(const Link& link) {
    for (const Option& option : graph_.providers(*link.options[0].node)) {
      Node& provider = *option.node;
      if (provider.package.kind == Package::Kind::Unknown) continue;
      for_each_provides(provider, link.to->name, [&](const ProvidesDirective& line) {
        for (const std::string_view name : line.together) {
          const auto other = node_.links.find(name);
          if (other == node_.links.end() || is_language(name)) continue;
          const Literal holds = formula_.all_of(graph_.applies(provider, line));
          const Literal also = graph_.is_provider(provider, name);
          const int together =
              formula_.add_cause({Kind::ProvidesTogether, &provider.package, &line, name});
          formula_.require({link.active, other->second.active, holds, option.chosen}, {also},
                           together);
          formula_.require({link.active, other->second.active, holds, also}, {option.chosen},
                           together);
        }
      });
    }
  }

  /// An extension and its direct dependencies use the same node of the extendee.
  void add_extension(const Link& extendee, const DependencyDirective& extension) {
    const int extends = cause(Kind::Extends, &extension, extendee.to->name);
    const auto share_with = [&](const Link& link, const Option& child) {
      const Link* theirs = graph_.link(*child.node, extendee.to->name);
      if (theirs == nullptr) return;
      for (std::size_t i = 0; i < extendee.options.size(); ++i) {
        formula_.require({extendee.active, link.active, child.chosen, theirs->active,
                          extendee.options[i].chosen},
                         {theirs->options[i].chosen}, extends);
      }
    };
    for (const auto& [name, link] : node_.links) {
      const bool is_virtual = link.to->kind == Package::Kind::Virtual;
      for (const Option& child :
           is_virtual ? graph_.providers(*link.options[0].node) : link.options)
        share_with(link, child);
    }
  }

  Graph& graph_;
  Formula& formula_;
  Node& node_;
  const Package& package_;
  const PackageFacts& recipe_;
};

}  // namespace

void expand(Graph& graph, Node& node) {
  if (std::exchange(node.is_expanded, true)) return;
  if (node.role == Node::Role::Virtual) expand_virtual(graph, node);
  if (graph.site != nullptr) add_demands(graph, node);
  if (!node.is_built()) return;
  if (graph.before_expansion) graph.before_expansion(node);
  RecipeEncoder(graph, node).encode();
  if (graph.site != nullptr) require_compilers(graph, node);
}

void add_root_rules(Graph& graph, Node& root, Literal is_root,
                    const std::set<std::string_view>& shared) {
  if (!root.is_built()) return;
  for (const std::string_view name : root.package.provides) {
    const Package& provided = graph.package(name);
    if (provided.kind != Package::Kind::Virtual || shared.contains(name)) continue;
    // A root that may have two nodes need not be the provider, because it may be built with another
    // node of the same package.
    if (root.package.most_nodes > 1) continue;
    for_each_provides(root, name, [&](const ProvidesDirective& line) {
      Conjunction could = graph.applies(root, line);
      could.append(Conjunction{is_root, graph.nodes_of(provided)[0]->present});
      graph.formula.require(
          could, std::array{graph.is_provider(root, name)},
          graph.formula.add_cause({Kind::RootProvides, &root.package, &line, name}));
    });
  }
}

}  // namespace spacklint::solve
