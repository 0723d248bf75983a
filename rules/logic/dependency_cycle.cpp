#include <fmt/format.h>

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

class CycleFinder {
 public:
  explicit CycleFinder(const Subject& subject) : subject_(subject) {}

  /// The edges from `first` on that lead back to the recipe, or to `first`'s package because of
  /// what `first` asks of it. Empty if there are none.
  Path find(const DependencyDirective& first) {
    path_ = {&first};
    return extend() ? path_ : Path();
  }

 private:
  bool extend() {
    const Spec& asked = *path_.back()->spec.spec();
    const Recipe* recipe = subject_.recipe_of(asked.name);
    if (recipe == nullptr || recipe->is_virtual) return false;
    for (const DependencyDirective* edge : recipe->dependencies) {
      const bool closes = edge->name() == subject_.recipe.name ||
                          (path_.size() > 1 && edge->name() == path_[0]->name());
      // Only an edge that a variant switches on is followed further, so few recipes are read.
      const bool goes_on = path_.size() == 1 && !edge->when.always() && !asked.variants.empty();
      if (!closes && !goes_on) continue;
      const bool binds =
          (shares_the_node(*path_[0]) && shares_the_node(*edge)) ||
          (closes && path_.size() == 1 && is_always_needed(*path_[0]) && is_always_needed(*edge));
      if (!binds || !is_forced(*edge, asked)) continue;
      path_.push_back(edge);
      if (closes || extend()) return true;
      path_.pop_back();
    }
    return false;
  }

  const Subject& subject_;
  Path path_;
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
second build, so those count only if both are unconditional. Longer cycles are not looked for.)"},
                          check,
                          kReadsOtherPackages};

}  // namespace spacklint::rules::dependency_cycle
