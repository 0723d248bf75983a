#include "lint/solve/dependencies.h"

#include <algorithm>

#include "lint/base/strings.h"
#include "lint/solve/compilers.h"
#include "lint/solve/site_rules.h"
#include "lint/solve/variants.h"

namespace spacklint::solve {
namespace {

using Role = Node::Role;
using Form = VariantConstraint::Form;

/// The literal that is true if `provider`, a direct dependency of `node`, provides the virtual
/// `name` to `node` itself.
Literal provides_to(Graph& graph, Node& node, const Node& provider, std::string_view name) {
  const Link* link = graph.link(node, name);
  const Literal is_needed = link != nullptr ? link->active : -kTrue;
  if (!node.package.recipe->knows(kDependencies)) return graph.unknown(node);
  if (!is_language(name))
    return graph.formula.all_of({is_needed, graph.is_provider(provider, name)});
  if (provider.role != Role::Compiler) return -kTrue;
  return graph.formula.all_of(
      {is_needed, compiler_use(graph, node, provider.package).compiles(name)});
}

/// The literal that is true if `provider` provides the virtual `name` to any node of the graph,
/// which is what `[virtuals=name]` means in a condition.
Literal provides_at_all(Graph& graph, Node& node, const Node& provider, std::string_view name) {
  if (!is_language(name))
    return provider.role == Role::Compiler ? graph.unknown(node)
                                           : graph.is_provider(provider, name);
  return graph.formula.any_of({provides_to(graph, node, provider, name), graph.unknown(node)});
}

void impose_dependency(Graph& graph, Node& node, const Spec& dependency, const Conjunction& guard,
                       int cause) {
  Formula& formula = graph.formula;
  Literals ways;
  for (const Option& option : visible(graph, node, dependency)) {
    Conjunction way = {option.chosen};
    if (option.node != nullptr) {
      for (const std::string& name : dependency.virtuals)
        way.push_back(provides_to(graph, node, *option.node, name));
    }
    ways.push_back(formula.all_of(std::move(way)));
    Conjunction further = guard;
    further.push_back(ways.back());
    // Spack does not enforce the version in a `%virtual@version`, so nothing is imposed on a
    // virtual's node.
    if (option.node != nullptr && option.node->role != Role::Virtual)
      impose(graph, *option.node, dependency, further, cause);
  }
  const Literal is_asked = formula.fresh();
  formula.require(guard, std::span(&is_asked, 1), cause);
  formula.require(
      std::span(&is_asked, 1), ways,
      formula.add_cause({Cause::Kind::OnlyIf, &node.package, nullptr, dependency.name}));
}

/// The literal that is true if the directives of `node` see the virtual `wanted`. They do whenever
/// its provider is a direct dependency, even one that is there for another reason.
Literal sees_virtual(Graph& graph, Node& node, Node& wanted, bool sees_named) {
  Formula& formula = graph.formula;
  const Link* own = graph.link(node, wanted.package.name);
  Literals ways = {own != nullptr ? own->active : -kTrue};
  for (const Option& provider : graph.providers(wanted)) {
    const Package& package = provider.node->package;
    if (package.kind == Package::Kind::Runtime || package.name == kUsualCompiler)
      ways.push_back(formula.all_of({graph.unknown(node), provider.chosen}));
    for (const Route& route : routes(graph, node, package)) {
      if (route.link != own && route.to == provider.node)
        ways.push_back(formula.all_of({route.link->active, route.chosen, provider.chosen}));
    }
    const auto named = graph.named.find(package.name);
    if (!sees_named || named == graph.named.end()) continue;
    for (const Option& option : named->second) {
      if (option.node == provider.node)
        ways.push_back(formula.all_of({option.chosen, provider.chosen}));
    }
  }
  return formula.any_of(std::move(ways));
}

std::vector<Option> as_compiler(Graph& graph, Node& node, const Package& package) {
  const CompilerUse& use = compiler_use(graph, node, package);
  const Literal is_used = graph.formula.any_of({use.for_c, use.for_fortran});
  std::vector<Option> options = use.options;
  for (Option& option : options) option.chosen = graph.formula.all_of({is_used, option.chosen});
  return options;
}

/// Whether a compiler may add a dependency on the package, such as a runtime library, without any
/// recipe declaring it.
bool may_be_injected(Graph& graph, const Package& package) {
  return package.kind == Package::Kind::Runtime ||
         (!package.providers.empty() &&
          std::ranges::all_of(package.providers, [&](std::string_view provider) {
            return graph.package(provider).kind == Package::Kind::Runtime;
          }));
}

}  // namespace

std::vector<Route> routes(Graph& graph, Node& from, const Package& to) {
  std::vector<Route> found;
  if (const Link* link = graph.link(from, to.name)) {
    for (const Option& option : link->options) found.push_back({link, option.node, option.chosen});
  }
  for (const std::string_view name : to.provides) {
    const Link* link = graph.link(from, name);
    if (link == nullptr || link->to->kind != Package::Kind::Virtual) continue;
    for (const Option& option : graph.providers(*link->options[0].node)) {
      if (&option.node->package == &to) found.push_back({link, option.node, option.chosen});
    }
  }
  return found;
}

std::vector<Option> visible(Graph& graph, Node& node, const Spec& dependency) {
  using Kind = Package::Kind;
  if (dependency.name.empty() || dependency.name == node.package.name)
    return {{graph.unknown(node)}};
  const Package& package = graph.package(dependency.name);
  const PackageFacts& recipe = *node.package.recipe;
  if (dependency.direct && recipe.dialect != Dialect::Current)
    return as_compiler(graph, node, package);
  // A package that the request names with `^` need not be a direct dependency of the root, so it
  // does not satisfy a `%x`.
  const bool sees_named = &node == graph.root_node() && !dependency.direct;

  std::vector<Option> options;
  if (package.kind == Kind::Virtual) {
    Node& wanted = *graph.nodes_of(package)[0];
    options.push_back({sees_virtual(graph, node, wanted, sees_named), &wanted});
  } else if (const Link* link = graph.link(node, package.name); package.kind == Kind::Language) {
    if (link != nullptr) options.push_back({link->active});
  } else {
    for (const Route& route : routes(graph, node, package))
      options.push_back({graph.formula.all_of({route.link->active, route.chosen}), route.to});
  }
  if (package.is_compiler() && recipe.dialect == Dialect::Current)
    std::ranges::copy(as_compiler(graph, node, package), std::back_inserter(options));
  if (const auto named = graph.named.find(package.name); sees_named && named != graph.named.end())
    options.insert(options.end(), named->second.begin(), named->second.end());
  if (!graph.catalog.rules.sees_only_direct || !recipe.knows(kDependencies) ||
      package.kind == Kind::Unknown || package.kind == Kind::Language ||
      may_be_injected(graph, package) ||
      (package.recipe != nullptr && !package.recipe->knows(kProvides)))
    options.push_back({graph.unknown(node)});
  return options;
}

Conjunction Graph::has_dependency(Node& node, const Spec& dependency) {
  if (dependency.conditional_edge) return {unknown(node)};
  if (!node.is_built()) return {external_depends_on(*this, node, dependency)};
  Literals ways;
  for (const Option& option : visible(*this, node, dependency)) {
    Conjunction way = {option.chosen};
    if (option.node != nullptr) {
      way.append(own_literals(*option.node, dependency));
      for (const std::string& name : dependency.virtuals)
        way.push_back(provides_at_all(*this, node, *option.node, name));
    }
    // Nested dependencies and edge types are left unknown. In `^x %y`, Spack looks for y among the
    // dependencies of the node, and not among those of x.
    if (!dependency.dependencies.empty() || dependency.typed_edge) way.push_back(unknown(node));
    ways.push_back(formula.all_of(std::move(way)));
  }
  return {formula.any_of(std::move(ways))};
}

void note_set_variants(Graph& graph, Node& node, const Spec& spec, const Conjunction& guard) {
  if (graph.request == nullptr || !node.is_built()) return;
  for (const VariantConstraint& variant : spec.variants) {
    VariantState& state = variant_of(graph, node, variant.name);
    if (state.is_set != 0 && variant.form != Form::Present)
      state.setters.push_back(graph.formula.all_of(guard));
  }
}

void impose(Graph& graph, Node& node, const Spec& spec, const Conjunction& guard, int cause,
            bool own_only) {
  for (const Literal& literal : graph.own_literals(node, spec))
    graph.formula.require(guard, std::span(&literal, 1), cause);
  for (const Spec& dependency : spec.dependencies) {
    if (node.externals.empty() || own_only || !dependency.direct || dependency.conditional_edge)
      continue;
    graph.formula.require(guard, std::array{external_depends_on(graph, node, dependency)}, cause);
  }
  if (!node.is_built()) return;
  note_set_variants(graph, node, spec, guard);
  for (const VariantConstraint& variant : spec.variants) {
    if (!variant.propagates) continue;
    const Literal active = graph.formula.fresh();
    graph.formula.require(guard, std::span(&active, 1), cause);
    for (const std::string_view value : values_of(variant)) {
      node.propagations.push_back({active, variant.name, value});
      if (node.package.recipe->has_variant(variant.name))
        graph.formula.require({active}, {has_value(graph, node, variant.name, value)});
    }
  }
  for (const Spec& dependency : spec.dependencies) {
    if (!own_only && dependency.direct && !dependency.conditional_edge)
      impose_dependency(graph, node, dependency, guard, cause);
  }
}

}  // namespace spacklint::solve
