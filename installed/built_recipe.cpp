#include "installed/built_recipe.h"

#include "lint/recipe/aliases.h"
#include "lint/recipe/module.h"
#include "upstream/inspection/package_names.h"

namespace spacklint::installed {
namespace {

class ConcreteBuild final : public Circumstances {
 public:
  ConcreteBuild(const Outline& package, const ConcreteGraph& graph)
      : Circumstances(package), graph_(graph) {}

  using Circumstances::meets;
  Truth meets(const Spec& spec) const override { return graph_.meets(0, spec); }

 private:
  HostSet hosts() const override {
    return graph_.nodes.front().platform == "linux" ? kLinuxHosts : kEveryHost;
  }

  const ConcreteGraph& graph_;
};

}  // namespace

bool BuiltRecipe::may_lack_parts() const {
  return recipe == nullptr ||
         std::ranges::any_of(recipe->variants, [&](const VariantDirective* variant) {
           const auto values = package().variants.find(variant->name->value);
           return !is_standard_file(*variant->site.file) && values != package().variants.end() &&
                  !contains(values->second, "True");
         });
}

const BuiltRecipe::Edge* BuiltRecipe::edge_to(std::string_view name) const {
  const auto found = std::ranges::find_if(package().edges, [&](const Edge& edge) {
    return graph.nodes[edge.to].name == name || contains(edge.virtuals, name);
  });
  return found != package().edges.end() ? &*found : nullptr;
}

std::vector<std::string_view> BuiltRecipe::names_of(std::size_t node) const {
  std::vector<std::string_view> names = {graph.nodes[node].name};
  for (const ConcreteNode& above : graph.nodes) {
    for (const Edge& edge : above.edges) {
      for (const std::string& name : edge.virtuals) {
        if (edge.to == node && !contains(names, name)) names.push_back(name);
      }
    }
  }
  return names;
}

std::string BuiltRecipe::package_for(const upstream::Need& need) const {
  static const Outline kNoRecipe;
  std::string name = upstream::package_for(need, recipe != nullptr ? *recipe : kNoRecipe, index);
  if (name.empty() && !index.is_complete()) name = upstream::listed_package(need);
  // If the recipe depends on a provider of the virtual, and not on the virtual, use that provider.
  for (const std::string& provider : index.providers(name)) {
    if (recipe != nullptr && !recipe->may_depend_on(name) && recipe->may_depend_on(provider))
      return provider;
  }
  return name;
}

bool BuiltRecipe::may_meet(std::size_t node, const upstream::Need& need,
                           std::string_view package) const {
  return std::ranges::any_of(names_of(node), [&](std::string_view name) {
    return upstream::may_meet(name, need, package, index);
  });
}

bool BuiltRecipe::misses_bounds(std::size_t node, const upstream::Need& need) const {
  const ConcreteNode& given = graph.nodes[node];
  const auto release = upstream::Release::parse(given.version, need.bounds.numbering);
  return release && upstream::counts_versions_alike(need, given.name) &&
         !need.bounds.allows(*release);
}

BuiltRecipe::Lines BuiltRecipe::lines_on(const std::vector<std::string_view>& names) const {
  Lines lines;
  for (const std::string_view name : names) {
    if (recipe != nullptr)
      std::ranges::copy(recipe->dependencies_on(name), std::back_inserter(lines));
  }
  return lines;
}

Truth BuiltRecipe::applies(const Directive& directive) const {
  return ConcreteBuild(*recipe, graph).applies(directive);
}

Place BuiltRecipe::place_of_option(std::string_view name, const MethodUses& methods) const {
  // One call of an Autotools helper writes either `--with-x` or `--without-x`, so options are
  // compared in their positive form.
  const auto positive = [](std::string_view option) {
    return replace_all(replace_all(option, "--without-", "--with-"), "--disable-", "--enable-");
  };
  Place place;
  Truth surest = Truth::No;
  for (const BuildOption& option : methods.steps.options) {
    if (positive(option.name) != positive(name)) continue;
    const std::string_view system =
        option.reach.entry != nullptr ? option.reach.entry->build_system : "";
    const Truth is_reached = both(truth_of(system.empty() || has_build_system(system)),
                                  ConcreteBuild(*recipe, graph).meets(option.reach.guard, methods));
    if (!place || is_reached > surest)
      std::tie(place, surest) = std::pair(option.place, is_reached);
  }
  return place;
}

std::vector<const Text*> BuiltRecipe::attribute(std::string_view name) const {
  return recipe != nullptr ? listed_strings(*recipe, name) : std::vector<const Text*>();
}

}  // namespace spacklint::installed
