#pragma once

#include <list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include "lint/logic/guard_bounds.h"
#include "lint/methods/method_uses.h"
#include "lint/solve/neighbourhood.h"

namespace spacklint {

/// Finds a configuration of a package in which its methods certainly do something: a version that
/// is not deprecated, and variants, on Linux and x86_64. What is not understood, such as a test of
/// a dependency, counts against finding one.
///
/// Ask for the literals of every goal, then call `finish`.
class ConfigurationSearch {
 public:
  using Conjunction = solve::Conjunction;
  using Literal = solve::Literal;
  ConfigurationSearch(const Recipe& recipe, const Index& index, const MethodUses& methods,
                      solve::Neighbourhood::Depth depth);

  /// That Spack calls the method, and it gets to the place.
  Literal surely_reaches(const Reach& reach);
  /// False only if the directive certainly does not apply.
  Literal may_apply(const Directive& directive);

  void finish();
  bool is_possible(const Conjunction& goal);
  /// The anonymous spec nearest to the defaults in which `goal` holds. It names the variants that
  /// differ from their default, and those of `shown`.
  std::optional<std::string> find(Conjunction goal, const std::set<std::string_view>& shown);
  bool ran_out() const { return near_.ran_out(); }

 private:
  bool is_plain_variant(std::string_view name) const;
  bool is_understood(const VariantConstraint& variant) const;
  Bounds of(const Spec* spec);
  Bounds of(const SpecUse& test);

  Literal has_value(std::string_view variant, std::string_view value);
  /// Adds `literal` to `goal` if that stays possible.
  bool try_to_add(Conjunction& goal, Literal literal);
  std::string choose_variant(Conjunction& goal, std::string_view name, bool is_shown);

  const Recipe& recipe_;
  solve::Neighbourhood near_;
  GuardBounds guards_;
  solve::Choice flag_names_;
  /// Copies of specs, less what is not understood of them.
  std::list<Spec> understood_parts_;
  FlatMap<const Spec*, Bounds> specs_;

  /// What every configuration has.
  Conjunction common_;
  /// The most preferred first.
  std::vector<std::pair<const VersionDirective*, Literal>> versions_;
  /// For each variant in the formula, its values, the default ones first.
  std::map<std::string_view, std::vector<std::pair<std::string_view, Literal>>> values_;
};

}  // namespace spacklint
