#include "lint/repo/usual_dependencies.h"

#include <algorithm>

#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/recipe/externals.h"
#include "lint/repo/default_dependencies.h"

namespace spacklint {

bool UsualDependencies::ran_out() const { return known_.size() >= limits::kGraphVisits; }

bool UsualDependencies::is_seen_below(const DependencyDirective& dependency) const {
  // Until Spack 1.0, a look-up went on to search the whole graph.
  return (dependency.types & (view_.is_current() ? kLink | kRun : kBuild | kLink | kRun)) != 0;
}

bool UsualDependencies::brings(const DependencyDirective& dependency) {
  const Spec* spec = dependency.spec.spec();
  return spec == nullptr || contains(spec->virtuals, wanted_) ||
         std::ranges::any_of(spec->dependencies,
                             [&](const Spec& below) { return reaches(below.name, below, true); }) ||
         reaches(spec->name, *spec, is_seen_below(dependency));
}

bool UsualDependencies::reaches(std::string_view name, const Spec& request, bool descend) {
  if (name == wanted_ || ran_out()) return true;
  const RequestKey key(name, request, descend ? "^" : "");
  if (const auto found = known_.find(std::string_view(key)); found != known_.end())
    return found->second;
  // A cycle comes back to an entry that is still false.
  bool& answer = known_.emplace(std::string_view(key), false).first->second;
  const Recipe* recipe = view_.recipe_of(name);
  if (recipe != nullptr && !recipe->is_virtual)
    return answer = recipe_reaches(*recipe, request, descend);
  if (!view_.index.is_complete()) return answer = true;
  // A provider that exists only as an external is not usual, if there is another.
  std::vector<std::string> providers = view_.index.providers(name);
  const auto is_external = [&](const std::string& provider) {
    const Recipe* providing = view_.recipe_of(provider);
    return providing != nullptr && is_external_only(*providing);
  };
  if (!std::ranges::all_of(providers, is_external)) std::erase_if(providers, is_external);
  return answer = std::ranges::all_of(providers, [&](const std::string& provider) {
           return reaches(provider, request, descend);
         });
}

bool UsualDependencies::recipe_reaches(const Recipe& recipe, const Spec& request, bool descend) {
  if (!recipe.knows(kProvides) ||
      (!recipe.provides.empty() && contains(recipe.provided_names(), wanted_)))
    return true;
  // The recipe's own dependencies are each asked about by the caller.
  if (!descend || &recipe == &view_.recipe) return false;
  return !recipe.knows(kDependencies) ||
         std::ranges::any_of(view_.index.default_dependencies(recipe.name, request),
                             [&](const DependencyDirective* dependency) {
                               return is_seen_below(*dependency) && brings(*dependency);
                             });
}

}  // namespace spacklint
