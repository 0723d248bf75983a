#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "lint/facts/default_build.h"
#include "rules/rule.h"
#include "rules/support/own_directives.h"

namespace spacklint::rules::dependency_cycle {
namespace {

using Path = std::vector<const DependencyDirective*>;

/// Whether the edge is certain, and is a link or run dependency. Only such an edge must lead to the
/// graph's one node of that package, as Spack may use a second node for a pure build dependency.
bool shares_the_node(const DependencyDirective& edge) {
  return edge.certain && edge.hosts == kEveryHost && (edge.types & (kLink | kRun)) != 0 &&
         !edge.name().empty();
}

/// Whether every build of the package has this dependency. A second node of the package would need
/// it too, so even a build dependency of this kind can close a cycle.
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

/// Whether a variant that `asked` names stands in the condition of `edge`.
bool is_switched_by(const Spec& asked, const DependencyDirective& edge) {
  return std::ranges::any_of(edge.when.parts, [&](const SpecText& part) {
    return part.spec() != nullptr && std::ranges::any_of(asked.variants, [&](const auto& variant) {
             return part.spec()->variant(variant.name) != nullptr;
           });
  });
}

/// The directives by which `from` depends on `to`.
std::span<const DependencyDirective* const> edges(const Outline* from, std::string_view to) {
  if (from == nullptr || from->is_virtual) return {};
  return from->dependencies_on(to);
}

/// Finds the cycles that go through one direct dependency of the recipe, which is called the middle
/// package.
class CycleFinder {
 public:
  CycleFinder(const LinkSubject& subject, std::string_view middle)
      : subject_(subject),
        middle_(subject.view.outline_of(middle)),
        straight_back_(edges(middle_, subject.recipe.name)) {}

  /// Returns a path of edges that starts with `first` and leads back to the recipe. It may instead
  /// lead back to the middle package, because of a variant that `first` asks of it. Empty if there
  /// is no such cycle.
  Path find(const DependencyDirective& first) {
    const Spec& asked = *first.spec.spec();
    for (const DependencyDirective* back : straight_back_) {
      const bool binds = (shares_the_node(first) && shares_the_node(*back)) ||
                         (is_always_needed(first) && is_always_needed(*back));
      if (binds && is_forced(*back, asked)) return {&first, back};
    }
    if (middle_ == nullptr || asked.variants.empty() || !shares_the_node(first)) return {};
    // Only an edge that a variant switches on is followed further, so few recipes are read.
    for (const auto& [second, back] : ways_back(asked)) {
      if (is_forced(*second, asked)) return {&first, second, back};
    }
    return {};
  }

 private:
  using Ways = std::vector<std::pair<const DependencyDirective*, const DependencyDirective*>>;

  /// The pairs of edges that lead from the middle package, through a third one, to the recipe or to
  /// the middle package again. The first edge's condition must name a variant that `asked` names.
  /// The result does not depend on the values asked for, so it is cached for loops over versions or
  /// values.
  const Ways& ways_back(const Spec& asked) {
    const std::string key = request_key(&asked);
    for (const auto& [known, ways] : ways_) {
      if (known == key) return ways;
    }
    Ways& ways = ways_.emplace_back(key, Ways()).second;
    // The dependencies of the middle package that depend neither on it nor on the recipe. They are
    // remembered because a loop in a recipe may name each many times.
    SmallVector<std::string_view, 16> dead_ends;
    for (const auto* second : middle_->dependencies) {
      if (!is_switched_by(asked, *second)) continue;
      if (!shares_the_node(*second) || contains(dead_ends, second->name())) continue;
      const Outline* third = subject_.view.outline_of(second->name());
      const std::array backs = {edges(third, subject_.recipe.name), edges(third, middle_->name)};
      if (backs[0].empty() && backs[1].empty()) dead_ends.push_back(second->name());
      for (const auto to_one_end : backs) {
        for (const DependencyDirective* back : to_one_end) {
          if (shares_the_node(*back) && is_forced(*back, *second->spec.spec()))
            ways.emplace_back(second, back);
        }
      }
    }
    return ways;
  }

  const LinkSubject& subject_;
  const Outline* middle_;
  std::span<const DependencyDirective* const> straight_back_;
  std::vector<std::pair<std::string, Ways>> ways_;
};

/// Whether the line's condition leaves out every version that the recipe declares.
bool is_for_no_version(const Recipe& recipe, const DependencyDirective& line) {
  return !recipe.expects_other_versions() && is_for_none(line, recipe, [](const auto* declared) {
    return !declared->version.is_git();
  });
}

/// Finds the dependency cycles that start at the recipe's own `depends_on` lines, in the order of
/// those lines.
std::vector<Path> find_cycles(const LinkSubject& subject) {
  const Recipe& recipe = subject.recipe;
  std::vector<Path> cycles;
  for (const Outline::Edge& edge : recipe.edges) {
    // A dependency on the package itself is skipped here, since Spack does not even load such a
    // recipe.
    if (edge.name == recipe.name) continue;
    std::optional<CycleFinder> finder;
    for (const DependencyDirective* first : edge.lines) {
      if (!recipe.owns(*first) || !(shares_the_node(*first) || is_always_needed(*first))) continue;
      if (is_for_no_version(recipe, *first)) continue;
      if (!finder) finder.emplace(subject, edge.name);
      if (Path cycle = finder->find(*first); !cycle.empty()) cycles.push_back(std::move(cycle));
    }
  }
  std::ranges::sort(cycles, {}, [&](const Path& cycle) {
    return std::ranges::find(recipe.dependencies, cycle[0]);
  });
  return cycles;
}

void check(LinkSubject& subject) {
  for (const Path& cycle : find_cycles(subject)) {
    std::vector<std::string_view> steps = {subject.recipe.name};
    for (const DependencyDirective* edge : cycle) steps.push_back(edge->spec.text->value);
    Finding& finding = subject.report(
        cycle[0]->site, fmt::format("this dependency makes a cycle: {}", fmt::join(steps, " -> ")),
        "Spack can build nothing that needs it, unless an external package breaks the cycle");
    for (const DependencyDirective* edge : std::span(cycle).subspan(1))
      relate(finding, edge->site, fmt::format("needs {}", edge->spec.text->value));
  }
}

}  // namespace

extern const Rule rule = {{.name = "dependency-cycle",
                           .topic = "logic",
                           .summary = "A dependency that depends on the package in turn",
                           .explanation = R"(
A cycle is reported if the package needs a dependency that always needs the package in turn. It is
also reported if the package asks the dependency for a variant, and that variant brings in a third
package that closes the cycle. Spack can break a cycle of build dependencies with a second build,
so those count only if both are unconditional. `unavoidable-cycle` finds longer cycles.)"},
                          check};

}  // namespace spacklint::rules::dependency_cycle
