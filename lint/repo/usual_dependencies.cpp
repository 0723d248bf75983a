#include "lint/repo/usual_dependencies.h"

#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/spec/compilers.h"

namespace spacklint {
namespace {

/// Removes the providers that can only be externals, unless no other provider would be left.
void drop_externals(const RecipeView& view, std::vector<std::string_view>& providers) {
  const auto is_external = [&](std::string_view provider) {
    const Outline* package = view.outline_of(provider);
    return package != nullptr && package->is_external_only();
  };
  if (!std::ranges::all_of(providers, is_external)) std::erase_if(providers, is_external);
}

bool names_virtual(const DependencyDirective* line, std::string_view name) {
  return line->spec.spec() == nullptr || contains(line->spec.spec()->virtuals, name);
}

}  // namespace

UsualDependencies::UsualDependencies(const RecipeView& view, std::string_view wanted)
    : index_(view.index),
      wanted_(wanted),
      // Before Spack 1.0, `spec[name]` fell back to searching the whole graph.
      seen_types_(view.is_current() ? kLink | kRun : kBuild | kLink | kRun),
      // The caller asks about each of the recipe's own dependencies, so the walk ends at the
      // recipe.
      walk_(view.index,
            {.types = seen_types_,
             .takes_defaults = true,
             .choose_providers = [view](auto& providers) { drop_externals(view, providers); },
             .ends_at =
                 [view, wanted](auto name) { return name == wanted || name == view.recipe.name; }}),
      own_name_(view.recipe.name) {}

bool UsualDependencies::ran_out() const { return walk_.open_count() >= limits::kGraphVisits; }

bool UsualDependencies::settles(const Walk::Stop& stop) const {
  if (stop.name == wanted_ || stop.is_unknown) return true;
  // A package that does not exist counts as bringing `wanted`, because no build can contain it and
  // then fail. A language is the exception, as it needed no provider before Spack 1.0.
  if (stop.package == nullptr)
    return stop.below.empty() && stop.name != own_name_ && !is_language(stop.name);
  const auto names_it = [&](const DependencyDirective* line) {
    return names_virtual(line, wanted_);
  };
  return contains(stop.package->provided_names(), wanted_) ||
         (stop.descends &&
          std::ranges::any_of(index_.default_dependencies(stop.name, stop.request), names_it));
}

void UsualDependencies::update(std::size_t number) {
  const auto is_bringing = [&](std::size_t each) -> bool { return is_bringing_[each]; };
  for (std::vector<std::size_t> waiting = {number}; !waiting.empty();) {
    const std::size_t next = waiting.back();
    waiting.pop_back();
    const Walk::Stop& stop = walk_.stops()[next];
    // A virtual brings the wanted package only if all of its providers do.
    const bool follows = stop.package != nullptr
                             ? std::ranges::any_of(stop.below, is_bringing)
                             : !stop.below.empty() && std::ranges::all_of(stop.below, is_bringing);
    if (is_bringing_[next] || !(follows || (next == number && settles(stop)))) continue;
    is_bringing_[next] = true;
    waiting.insert(waiting.end(), stop.above.begin(), stop.above.end());
  }
}

bool UsualDependencies::brings(const DependencyDirective& dependency) {
  if (names_virtual(&dependency, wanted_)) return true;
  const std::vector<std::size_t> starts =
      walk_.add(dependency, (dependency.types & seen_types_) != 0);
  const auto is_bringing = [&](std::size_t each) {
    return each < is_bringing_.size() && is_bringing_[each];
  };
  while (std::ranges::none_of(starts, is_bringing) && !ran_out()) {
    if (walk_.step() == nullptr) return false;
    is_bringing_.resize(walk_.stops().size());
    update(walk_.open_count() - 1);
  }
  return true;
}

}  // namespace spacklint
