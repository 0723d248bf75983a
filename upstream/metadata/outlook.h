#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "lint/base/strings.h"

/// A script seldom says that it needs a library. It looks for one, keeps the answer in a variable,
/// and stops later if that says no. So a value that is not known may still be known for the case
/// that some library is absent, and the library is needed if the script then certainly stops.
namespace spacklint::upstream {

/// The assumption that one need is not met, given as its index in `Metadata::needs`. Nothing is
/// assumed about the other needs.
using Absence = std::size_t;
constexpr Absence kNoAssumption = SIZE_MAX;

template <typename T>
struct Outlook {
  /// The value, if it is known without any assumption.
  std::optional<T> value{};
  /// If `value` is unknown, the values that are known on the assumption that a particular need is
  /// not met.
  std::vector<std::pair<Absence, T>> cases{};

  std::optional<T> in(Absence absence) const {
    const auto found = std::ranges::find(cases, absence, &std::pair<Absence, T>::first);
    return found != cases.end() ? found->second : value;
  }
  void list_cases(std::vector<Absence>& all) const {
    for (const auto& each : cases) all.push_back(each.first);
  }
};

/// Calls `compute` with no assumption. If that gives no value, calls it again for each of `cases`,
/// assuming that need to be absent.
template <typename T>
Outlook<T> across(std::vector<Absence> cases, const auto& compute) {
  // This limit bounds the work of every step. Dropping a case is safe, since at worst a need stays
  // uncertain.
  constexpr std::size_t kMostCases = 16;
  Outlook<T> result{compute(kNoAssumption)};
  if (result.value) return result;
  sort_unique(cases);
  for (auto each = cases.rbegin(); each != cases.rend() && result.cases.size() < kMostCases;
       ++each) {
    if (std::optional<T> value = compute(*each)) result.cases.emplace_back(*each, *value);
  }
  return result;
}

/// Applies a function of optional values to `Outlook`s, first with no assumption and then in each
/// case that one of them has.
template <typename T, typename... Parts>
Outlook<T> combine(const auto& function, const Outlook<Parts>&... parts) {
  std::vector<Absence> cases;
  (parts.list_cases(cases), ...);
  return across<T>(std::move(cases),
                   [&](Absence each) -> std::optional<T> { return function(parts.in(each)...); });
}

using Chance = Outlook<bool>;

inline std::optional<bool> all_of_two(std::optional<bool> one, std::optional<bool> other) {
  return one == false || other == false ? false : one && other ? one : std::nullopt;
}
inline std::optional<bool> negated(std::optional<bool> truth) {
  return truth ? std::optional(!*truth) : truth;
}

inline Chance operator!(Chance chance) {
  chance.value = negated(chance.value);
  for (auto& each : chance.cases) each.second = !each.second;
  return chance;
}
inline Chance operator&(const Chance& one, const Chance& other) {
  return combine<bool>(all_of_two, one, other);
}
inline Chance operator|(const Chance& one, const Chance& other) { return !((!one) & (!other)); }

/// `one` where the condition holds, and else `other`.
template <typename T>
Outlook<T> choose(const Chance& condition, const Outlook<T>& one, const Outlook<T>& other) {
  const auto pick = [](std::optional<bool> holds, const std::optional<T>& first,
                       const std::optional<T>& second) {
    return holds == false ? second : holds == true || first == second ? first : std::nullopt;
  };
  return combine<T>(pick, condition, one, other);
}

}  // namespace spacklint::upstream
