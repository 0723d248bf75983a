#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "lint/repo/default_dependencies.h"
#include "rules/rule.h"

namespace spacklint::rules::dependency_cycle {
namespace {

using Path = std::vector<const DependencyDirective*>;

/// Spack may have a second build of a package that is needed only to build another.
bool shares_the_node(const DependencyDirective& edge) {
  return edge.certain && edge.hosts == kEveryHost && (edge.types & (kLink | kRun)) != 0 &&
         !edge.name().empty();
}

/// A second build would need such a dependency as well, whatever its type.
bool is_always_needed(const DependencyDirective& edge) {
  return edge.certain && edge.hosts == kEveryHost && edge.types != kTest && edge.when.always() &&
         !edge.name().empty();
}

/// Whether every build of a package that satisfies `asked` has the dependency `edge`.
bool is_forced(const DependencyDirective& edge, const Spec& asked) {
  return !edge.when.partly_unknown && std::ranges::all_of(edge.when.parts, [&](const auto& part) {
    return part.spec() != nullptr && asked.satisfies(*part.spec());
  });
}

/// Whether a variant that `asked` names is in the condition of `edge`.
bool is_switched_by(const DependencyDirective& edge, const Spec& asked) {
  return std::ranges::any_of(edge.when.parts, [&](const SpecText& part) {
    return part.spec() != nullptr &&
           std::ranges::any_of(asked.variants, [&](const VariantConstraint& variant) {
             return part.spec()->variant(variant.name) != nullptr;
           });
  });
}

class CycleFinder {
 public:
  explicit CycleFinder(const Subject& subject) : subject_(subject) {}

  /// The edges from `first` on that lead back to the recipe, or to `first`'s package because of
  /// what `first` asks of it. Empty if there are none.
  Path find(const DependencyDirective& first) {
    const Spec& asked = *first.spec.spec();
    const std::string_view home = subject_.recipe.name;
    for (const DependencyDirective* back : edges(asked.name, home)) {
      const bool binds = (shares_the_node(first) && shares_the_node(*back)) ||
                         (is_always_needed(first) && is_always_needed(*back));
      if (binds && is_forced(*back, asked)) return {&first, back};
    }
    const Recipe* recipe = subject_.recipe_of(asked.name);
    if (recipe == nullptr || asked.variants.empty() || !shares_the_node(first)) return {};
    // Only an edge that a variant switches on is followed further, so few recipes are read.
    for (const auto& [second, back] : ways_back(*recipe, asked)) {
      if (is_forced(*second, asked)) return {&first, second, back};
    }
    return {};
  }

 private:
  using Ways = std::vector<std::pair<const DependencyDirective*, const DependencyDirective*>>;

  /// The pairs of edges from `middle` that lead to the recipe or to `middle` again, of which a
  /// variant that `asked` names switches on the first. The values asked for play no part, so a loop
  /// over versions or values needs them only once.
  const Ways& ways_back(const Recipe& middle, const Spec& asked) {
    const auto [entry, is_new] = ways_.try_emplace(request_key(middle.name, asked));
    if (!is_new) return entry->second;
    for (const DependencyDirective* second : middle.dependencies) {
      if ((second->types & (kLink | kRun)) == 0 || !is_switched_by(*second, asked) ||
          !shares_the_node(*second))
        continue;
      for (const Recipe* end : {&subject_.recipe, &middle}) {
        for (const DependencyDirective* back : edges(second->name(), end->name)) {
          if (shares_the_node(*back) && is_forced(*back, *second->spec.spec()))
            entry->second.emplace_back(second, back);
        }
      }
    }
    return entry->second;
  }

  /// The directives by which the package `from` depends on `to`.
  const Path& edges(std::string_view from, std::string_view to) {
    static const Path none;
    const Recipe* recipe = subject_.recipe_of(from);
    if (recipe == nullptr || recipe->is_virtual || !recipe->may_depend_on(to)) return none;
    const auto [entry, is_new] = edges_.try_emplace({from, to});
    if (is_new) {
      std::ranges::copy_if(recipe->dependencies, std::back_inserter(entry->second),
                           [&](const DependencyDirective* each) { return each->name() == to; });
    }
    return entry->second;
  }

  const Subject& subject_;
  std::map<std::pair<std::string_view, std::string_view>, Path> edges_;
  std::map<std::string, Ways> ways_;
};

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  CycleFinder finder(subject);
  const Spec* tried = nullptr;
  for (const DependencyDirective* first : recipe.dependencies) {
    // With a dependency on the package itself, the recipe does not even load.
    if (!recipe.owns(*first) || first->name() == recipe.name ||
        !(shares_the_node(*first) || is_always_needed(*first)) ||
        std::exchange(tried, first->spec.spec()) == first->spec.spec())
      continue;
    const Path cycle = finder.find(*first);
    if (cycle.empty()) continue;
    std::vector<std::string_view> steps = {recipe.name};
    for (const DependencyDirective* edge : cycle) steps.push_back(edge->spec.text->value);
    Finding& finding = subject.report(
        first->site, fmt::format("this dependency makes a cycle: {}", fmt::join(steps, " -> ")),
        "Spack can build nothing that needs it, unless an external package breaks the cycle");
    for (const DependencyDirective* edge : std::span(cycle).subspan(1))
      relate(finding, edge->site, fmt::format("needs {}", edge->spec.text->value));
  }
}

}  // namespace

extern const Rule rule = {{.name = "dependency-cycle",
                           .topic = "logic",
                           .summary = "A dependency that leads straight back",
                           .explanation = R"(
A dependency, as it is asked for, always needs the package in turn; or a variant that is asked of it
brings in a third package that closes the cycle. Spack can break a cycle of build dependencies with a
second build, so those count only if both are unconditional. `unavoidable-cycle` finds longer ones.)"},
                          check,
                          kReadsOtherPackages};

}  // namespace spacklint::rules::dependency_cycle
