#include "rules/support/pins.h"

#include <algorithm>
#include "lint/base/name_table.h"

namespace spacklint {
namespace {

Spec without_versions(Spec spec) {
  spec.versions = {};
  return spec;
}

bool asks_beside_versions(const Spec& spec) {
  return !spec.variants.empty() || !spec.settings.empty() || !spec.dependencies.empty();
}

bool is_bounded_above(const VersionList& versions) {
  static const std::string unbounded = VersionRange::everything().high;
  return versions.is_constrained() && !versions.ranges().empty() &&
         versions.ranges().back().high < unbounded;
}

bool is_plain(const SpecText& text) {
  return text.spec() != nullptr && !text.spec()->versions.has_git_ref() &&
         !text.spec()->versions.matches_nothing();
}

}  // namespace

bool Pin::has_upper_bound() const { return is_bounded_above(asked()); }

bool Pin::ends() const { return is_bounded_above(when); }

bool Pin::has_options() const {
  return directive->hosts != kEveryHost || !directive->certain ||
         std::ranges::any_of(directive->when.parts, [](const SpecText& part) {
           return asks_beside_versions(*part.spec());
         });
}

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
  struct Uses {
    bool is_named = false;
    bool is_pinned = false;
  };
  NameTable<Uses> written;
  for (const DependencyDirective* each : recipe.dependencies) {
    const Spec* spec = each->spec.spec();
    if (spec == nullptr || !recipe.owns(*each)) continue;
    Uses& uses = written[spec->name];
    uses.is_pinned = uses.is_pinned || spec->versions.is_constrained();
    if (std::exchange(uses.is_named, true) && uses.is_pinned) by_dependency.try_emplace(spec->name);
  }
  for (const DependencyDirective* each : recipe.dependencies) {
    const auto group = by_dependency.find(each->name());
    if (group == by_dependency.end()) continue;
    if (each->when.partly_unknown || !is_plain(each->spec) ||
        !std::ranges::all_of(each->when.parts, is_plain)) {
      by_dependency.erase(group);
      continue;
    }
    Pin pin{each};
    for (const SpecText& part : each->when.parts) {
      if (part.spec()->versions.is_constrained())
        pin.when = pin.when.intersection(part.spec()->versions);
    }
    if (!pin.when.matches_nothing()) group->second.push_back(std::move(pin));
  }
}

}  // namespace spacklint
