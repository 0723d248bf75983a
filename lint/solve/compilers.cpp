#include "lint/solve/compilers.h"

#include "lint/base/strings.h"
#include "lint/solve/checks.h"
#include "lint/solve/site.h"
#include "lint/solve/site_rules.h"

namespace spacklint::solve {
namespace {

constexpr std::array<std::string_view, 3> kCompiledLanguages = {"c", "cxx", "fortran"};

/// Returns a new literal that is true if `compiler` builds the node's sources in these languages.
Literal may_compile(Graph& graph, Node& node, const Package& compiler,
                    std::span<const std::string_view> languages, bool is_preferred) {
  Formula& formula = graph.formula;
  const Literal is_used = formula.choice(node.scope, Rank::Last, is_preferred);
  if (!node.package.recipe->knows(kDependencies)) return is_used;
  Literals needed;
  for (const std::string_view language : languages) {
    const Link* link = graph.link(node, language);
    if (link == nullptr) continue;
    needed.push_back(link->active);
    if (!contains(compiler.provides, language)) formula.require({is_used, needed.back()}, {});
  }
  formula.require(std::span(&is_used, 1), needed);
  return is_used;
}

/// Requires that the external compiler in `option` meets the conditions of a `provides` for each
/// language that it compiles for `node`.
void require_languages(Graph& graph, Node& node, const CompilerUse& use, const Option& option) {
  const Package& compiler = option.node->package;
  if (!compiler.recipe->knows(kProvides)) return;
  for (const std::string_view language : kCompiledLanguages) {
    const Link* link = graph.link(node, language);
    if (link == nullptr) continue;
    Literals conditions;
    const ProvidesDirective* first = nullptr;
    for (const ProvidesDirective* line : compiler.recipe->provides) {
      if (line->spec.spec() == nullptr || line->spec.spec()->name != language) continue;
      if (first == nullptr) first = line;
      conditions.push_back(graph.formula.all_of(graph.applies(*option.node, *line)));
    }
    if (first == nullptr) continue;
    graph.formula.require(
        std::array{link->active, use.compiles(language), option.chosen}, conditions,
        graph.formula.add_cause({Cause::Kind::ProvidesOnlyIf, &compiler, first, language}));
  }
}

/// Makes `node` choose among the configured externals of `compiler`, or an unlisted one if
/// `allows_unlisted` holds. All nodes of the graph share the externals' nodes.
void choose_listed(Graph& graph, Node& node, const Package& compiler, CompilerUse& use) {
  Formula& formula = graph.formula;
  const Literal is_used = formula.any_of({use.for_c, use.for_fortran});
  Literals choices;
  for (Node* listed : graph.listed_compilers(compiler)) {
    choices.push_back(formula.choice(node.scope, Rank::Last, false));
    formula.require({choices.back()}, {listed->present});
    require_languages(graph, node, use, use.options.emplace_back(Option{choices.back(), listed}));
  }
  choices.push_back(formula.choice(node.scope, Rank::Last, false));
  use.options.push_back({choices.back()});
  const Site::Rules& rules = graph.site->rules_for(compiler);
  formula.require({choices.back()}, {graph.allows_unlisted},
                  formula.add_cause({Cause::Kind::Externals, &compiler, &rules.externals_line}));
  formula.require(std::span(&is_used, 1), choices);
  formula.at_most_one(kTrue, choices);
}

/// The literal that is true if the node's compiler for `language` satisfies the spec `wanted`.
Literal is_compiled_by(Graph& graph, Node& node, std::string_view language, const Spec& wanted) {
  const Package& compiler = graph.package(wanted.name);
  if (!compiler.is_compiler()) return graph.unknown(node);
  const CompilerUse& use = compiler_use(graph, node, compiler);
  Literals ways;
  for (const Option& option : use.options) {
    Conjunction way = option.node != nullptr ? graph.holds(*option.node, wanted)
                                             : Conjunction{graph.unknown(node)};
    way.append(Conjunction{use.compiles(language), option.chosen});
    ways.push_back(graph.formula.all_of(std::move(way)));
  }
  return graph.formula.any_of(std::move(ways));
}

void add_language_demands(Graph& graph, Node& node, const Link& link) {
  for (const Site::Demand& demand : graph.site->rules_for(*link.to).demands) {
    if (demand.has_condition) continue;
    const int cause = graph.formula.add_cause({Cause::Kind::Configured, link.to, &demand});
    Literals met;
    for (const Site::Constraint& each : demand.alternatives) {
      met.push_back(each.is_whole ? is_compiled_by(graph, node, link.to->name, each.spec)
                                  : graph.unknown(node));
      if (demand.is_conflict) graph.formula.require({link.active, met.back()}, {}, cause);
    }
    if (!demand.is_conflict) graph.formula.require(std::span(&link.active, 1), met, cause);
  }
}

/// If the model builds `members` with two different configured compilers for the language, adds
/// clauses that forbid this and returns true.
bool forbid_second_compiler(Graph& graph, const std::vector<Node*>& members,
                            std::string_view language, bool is_for_root_set) {
  Formula& formula = graph.formula;
  std::vector<std::pair<Conjunction, const Node*>> uses;
  std::vector<const Node*> compilers;
  for (Node* member : members) {
    const auto link = member->links.find(language);
    if (link == member->links.end()) continue;
    for (const auto& [name, use] : member->compilers) {
      for (const Option& option : use.options) {
        Conjunction used = {link->second.active, use.compiles(language), option.chosen};
        if (option.node == nullptr || option.node->externals.empty() ||
            !std::ranges::all_of(used, [&](Literal each) { return formula.holds(each); }))
          continue;
        if (is_for_root_set) used.push_back(in_root_set(graph, *member));
        uses.emplace_back(std::move(used), option.node);
        if (!contains(compilers, option.node)) compilers.push_back(option.node);
      }
    }
  }
  if (compilers.size() < 2) return false;
  const auto is_in_use = [&](const Node* compiler) {
    return graph.mark(*compiler, language, is_for_root_set ? 1 : 0);
  };
  for (const auto& [used, compiler] : uses) formula.require_once(used, {is_in_use(compiler)});
  for (const Node* other : std::span(compilers).subspan(1)) {
    formula.require_once({is_in_use(compilers[0]), is_in_use(other)}, {},
                         Cause{is_for_root_set ? Cause::Kind::OneCompiler : Cause::Kind::Providers,
                               &graph.package(language)});
  }
  return true;
}

}  // namespace

CompilerUse& compiler_use(Graph& graph, Node& node, const Package& package) {
  Formula& formula = graph.formula;
  const auto [entry, is_new] = node.compilers.try_emplace(package.name);
  CompilerUse& use = entry->second;
  if (!is_new) return use;
  const bool is_usual = graph.request != nullptr && package.name == kUsualCompiler;
  const bool has_languages = node.package.recipe->dialect == Dialect::Current;
  if (has_languages) {
    use.for_c = may_compile(graph, node, package, std::span(kCompiledLanguages).first(2), is_usual);
    use.for_fortran =
        may_compile(graph, node, package, std::span(kCompiledLanguages).last(1), is_usual);
  } else {
    use.for_c = formula.choice(node.scope, Rank::Last, is_usual);
  }
  for (const auto& [name, other] : node.compilers) {
    if (&other == &use) continue;
    formula.require({use.for_c, other.for_c}, {});
    formula.require({use.for_fortran, other.for_fortran}, {});
  }
  if (has_languages && graph.site != nullptr && graph.site->lists_every(package)) {
    choose_listed(graph, node, package, use);
    return use;
  }
  Node& any = graph.add_node(package, Node::Role::Compiler);
  use.options = {{kTrue, &any}};
  formula.require({use.for_c}, {any.present});
  formula.require({use.for_fortran}, {any.present});
  return use;
}

void require_compilers(Graph& graph, Node& node) {
  const Site& site = *graph.site;
  if (node.package.recipe->dialect != Dialect::Current || !site.contents.is_at_least("1.0")) return;
  for (const std::string_view language : kCompiledLanguages) {
    const Link* link = graph.link(node, language);
    if (link == nullptr) continue;
    add_language_demands(graph, node, *link);
    if (site.compilers().empty()) continue;
    Literals ways = {graph.allows_unlisted};
    for (const std::string_view name : site.compilers())
      ways.push_back(compiler_use(graph, node, graph.package(name)).compiles(language));
    graph.formula.require(
        std::span(&link->active, 1), ways,
        graph.formula.add_cause({Cause::Kind::Compilers, link->to, &site.compilers_line()}));
  }
}

void check_compilers(Graph& graph, const Model& model) {
  const Concretizer& concretizer = graph.site->concretizer;
  if (graph.site->compilers().empty()) return;
  for (const std::string_view language : kCompiledLanguages) {
    if (concretizer.most_nodes(graph.package(language)) == 1) {
      forbid_second_compiler(graph, model.nodes(), language, false);
    } else if (!concretizer.mixes_compilers() &&
               forbid_second_compiler(graph, model.root_set(), language, true)) {
      add_root_set(graph, model);
    }
  }
}

}  // namespace spacklint::solve
