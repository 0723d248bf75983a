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

/// The case that one need, by its index, is not met. Nothing else is assumed in it.
using Absence = std::size_t;
constexpr Absence kNoAssumption = SIZE_MAX;

template <typename T>
struct Outlook {
  /// Nothing if it is not known.
  std::optional<T> value{};
  /// For a value that is not known, the cases in which it is.
  std::vector<std::pair<Absence, T>> cases{};

  std::optional<T> in(Absence absence) const {
    const auto found = std::ranges::find(cases, absence, &std::pair<Absence, T>::first);
    return found != cases.end() ? found->second : value;
  }
  void list_cases(std::vector<Absence>& all) const {
    for (const auto& each : cases) all.push_back(each.first);
  }
};

/// Computes a value with no assumption, and if that gives nothing, in each of the cases.
template <typename T>
Outlook<T> across(std::vector<Absence> cases, const auto& compute) {
  // To forget a case only loses a need, and bounds the work of every step.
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

/// Applies a function of optional values to outlooks.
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
