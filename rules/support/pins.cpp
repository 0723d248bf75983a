#include "rules/support/pins.h"

#include <algorithm>
#include "lint/facts/condition.h"

namespace spacklint {
namespace {

Spec without_versions(Spec spec) {
  spec.versions = {};
  return spec;
}

bool is_bounded_above(const VersionList& versions) {
  return versions.is_constrained() && !versions.ranges().empty() &&
         versions.ranges().back().high < VersionKey::above_all();
}

bool is_plain(const SpecText& text) {
  return text.spec() != nullptr && !text.spec()->versions.has_git_ref() &&
         !text.spec()->versions.matches_nothing();
}

bool is_understood(const DependencyDirective* dependency) {
  return !dependency->when.partly_unknown && is_plain(dependency->spec) &&
         std::ranges::all_of(dependency->when.parts, is_plain);
}

bool is_pinned_and_named_twice(const Recipe& recipe, const Outline::Edge& edge) {
  std::size_t own = 0;
  bool is_pinned = false;
  for (const DependencyDirective* each : edge.lines) {
    if (each->spec.spec() == nullptr || !recipe.owns(*each)) continue;
    is_pinned = is_pinned || each->spec.spec()->versions.is_constrained();
    if (++own > 1 && is_pinned) return true;
  }
  return false;
}

Pin pin_of(const DependencyDirective& dependency) {
  return {&dependency, versions_where(dependency.when),
          dependency.hosts != kEveryHost || !dependency.certain ||
              asks_beside_versions(dependency.when)};
}

}  // namespace

bool Pin::has_upper_bound() const { return is_bounded_above(asked()); }

bool Pin::ends() const { return is_bounded_above(when); }

bool Pin::options_follow_from(const Pin& other) const {
  if ((other.directive->hosts & ~directive->hosts) != 0) return false;
  return std::ranges::all_of(directive->when.parts, [&](const SpecText& part) {
    if (!asks_beside_versions(*part.spec())) return true;
    const Spec options = without_versions(*part.spec());
    return std::ranges::any_of(other.directive->when.parts, [&](const SpecText& theirs) {
      return theirs.spec()->satisfies(options);
    });
  });
}

Pins::Pins(const Subject& subject) {
  const Recipe& recipe = subject.recipe;
  for (const Outline::Edge& edge : recipe.edges) {
    const auto directives = edge.lines;
    if (directives.size() < 2 || !is_pinned_and_named_twice(recipe, edge) ||
        !std::ranges::all_of(directives, is_understood))
      continue;
    std::vector<Pin>& pins = by_dependency.emplace_back(edge.name, std::vector<Pin>()).second;
    pins.reserve(directives.size());
    for (const DependencyDirective* each : directives) {
      if (Pin pin = pin_of(*each); !pin.when.matches_nothing()) pins.push_back(std::move(pin));
    }
  }
}

}  // namespace spacklint
