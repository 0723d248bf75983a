#pragma once

#include <vector>

#include "lint/base/flat_map.h"
#include "lint/base/strings.h"
#include "lint/recipe/module.h"

namespace spacklint {

/// Calls `visit(earlier, later)` on pairs of directives that have the same `key`, are in the same
/// class, and are certainly both declared. An empty key matches nothing.
template <typename T, typename Key, typename Visit>
void for_each_repeat(const Recipe& recipe, Key key, Visit visit) {
  for (const EvaluatedClass* cls : recipe.module->classes()) {
    if (cls != recipe.evaluated && !contains(recipe.evaluated->lineage(), cls)) continue;
    using Made = decltype(key(std::declval<const T&>()));
    std::vector<std::pair<Made, const T*>> keyed;
    keyed.reserve(cls->directives.size());
    for (const AnyDirective& any : cls->directives) {
      T* const* directive = std::get_if<T*>(&any);
      if (directive != nullptr && (*directive)->certain)
        keyed.emplace_back(key(**directive), *directive);
    }
    if (keyed.size() < 2) continue;
    if constexpr (std::is_convertible_v<Made, std::string_view>) {
      NameTable<bool> seen;
      seen.reserve(keyed.size());
      const auto is_repeat = [&](const auto& each) {
        return !each.first.empty() && std::exchange(seen[each.first], true);
      };
      if (std::ranges::none_of(keyed, is_repeat)) continue;
    }
    std::stable_sort(keyed.begin(), keyed.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    for (std::size_t later = 1; later < keyed.size(); ++later) {
      for (std::size_t i = later; i-- > 0 && keyed[i].first == keyed[later].first;) {
        if (keyed[i].first == Made()) break;
        if ((keyed[i].second->hosts & keyed[later].second->hosts) == 0) continue;
        visit(*keyed[i].second, *keyed[later].second);
        break;
      }
    }
  }
}

/// Whether a part of the line's condition leaves out each of the recipe's versions that `counts`.
template <typename Test>
bool is_for_none(const Directive& line, const Recipe& recipe, Test counts) {
  return std::ranges::any_of(line.when.parts, [&](const SpecText& part) {
    return part.spec() != nullptr && part.spec()->versions.is_constrained() &&
           std::ranges::none_of(recipe.versions, [&](const VersionDirective* declared) {
             return counts(declared) && part.spec()->versions.contains(declared->version);
           });
  });
}

/// Calls `visit` on the recipe's own versions, resources and patches.
template <typename Visit>
void for_each_own_source(const Recipe& recipe, Visit visit) {
  const auto each = [&](const auto& directives) {
    for (const SourceDirective* directive : directives) {
      if (recipe.owns(*directive)) visit(*directive);
    }
  };
  each(recipe.versions);
  each(recipe.resources);
  each(recipe.patches);
}

}  // namespace spacklint
