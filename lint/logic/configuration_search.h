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

/// Finds a configuration of a package in which its methods certainly do a given thing. A
/// configuration is a version that is not deprecated and a value for each variant, on Linux and
/// x86_64. A condition that is not understood, such as a test of a dependency, is assumed to work
/// against the goal.
///
/// Get the literals of every goal first, and then call `finish`.
class ConfigurationSearch {
 public:
  using Conjunction = solve::Conjunction;
  using Literal = solve::Literal;
  ConfigurationSearch(const Recipe& recipe, const Index& index, const MethodUses& methods,
                      solve::Neighbourhood::Depth depth);

  /// The literal that is true only if Spack certainly calls the method and execution gets to the
  /// place of `reach`.
  Literal surely_reaches(const Reach& reach);
  /// The literal that is false only if the directive certainly does not apply.
  Literal may_apply(const Directive& directive);

  void finish();
  bool is_possible(const Conjunction& goal);
  /// Returns the anonymous spec nearest to the defaults in which `goal` holds, if there is one. The
  /// spec names the variants that differ from their defaults, and those in `shown`.
  std::optional<std::string> find(Conjunction goal, const std::set<std::string_view>& shown);
  bool ran_out() const { return near_.ran_out(); }

 private:
  bool is_plain_variant(std::string_view name) const;
  bool is_understood(const VariantConstraint& variant) const;
  Bounds of(const Spec* spec);
  Bounds of(const SpecUse& test);

  Literal has_value(std::string_view variant, std::string_view value);
  /// Adds `literal` to `goal` if the goal stays possible with it. Returns whether it was added.
  bool try_to_add(Conjunction& goal, Literal literal);
  std::string choose_variant(Conjunction& goal, std::string_view name, bool is_shown);

  const Recipe& recipe_;
  solve::Neighbourhood near_;
  GuardBounds guards_;
  solve::Choice flag_names_;
  /// Copies of specs without the parts that are not understood. They are kept here because the
  /// encoder points into them.
  std::list<Spec> understood_parts_;
  FlatMap<const Spec*, Bounds> specs_;

  /// The literals that every search assumes, such as Linux, x86_64 and a usable version.
  Conjunction common_;
  /// The candidate versions, each with its literal. Spack's preferred version comes first, and then
  /// the others from the highest down.
  std::vector<std::pair<const VersionDirective*, Literal>> versions_;
  /// For each variant in the formula, its values, the default ones first.
  std::map<std::string_view, std::vector<std::pair<std::string_view, Literal>>> values_;
};

}  // namespace spacklint
