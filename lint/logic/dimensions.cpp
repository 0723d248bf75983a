#include "lint/logic/dimensions.h"

#include <algorithm>
#include <utility>

namespace spacklint::logic {

namespace {

/// Makes one if there is none.
template <typename Key>
Literal literal_for(Cnf& cnf, LiteralsBy<Key>& literals, const Key& key) {
  const auto at = std::ranges::lower_bound(literals, key, {}, &std::pair<Key, Literal>::first);
  if (at != literals.end() && at->first == key) return at->second;
  return literals.emplace(at, key, cnf.fresh())->second;
}

}  // namespace

Literal Choice::is(Cnf& cnf, std::string_view name) { return literal_for(cnf, names_, name); }

void Choice::finish(Cnf& cnf) const {
  Conjunction literals;
  for (const auto& [name, literal] : names_) literals.push_back(literal);
  cnf.at_most_one(kTrue, literals);
}

Literal VersionOrder::at_least(Cnf& cnf, const VersionKey& key) {
  if (key == VersionKey()) return kTrue;
  if (key == VersionKey::above_all()) return -kTrue;
  return literal_for(cnf, at_least_, key);
}

Literal VersionOrder::within(Cnf& cnf, const VersionRange& range) {
  if (last_within_ != 0 && last_range_ == range) return last_within_;
  const Literal reaches = at_least(cnf, range.low);
  const Literal passes = at_least(cnf, range.high);
  if (reaches == kTrue) return -passes;
  if (passes == -kTrue) return reaches;
  Literal& literal = within_[{reaches, passes}];
  if (literal == 0) literal = cnf.all_of({reaches, -passes});
  last_range_ = range;
  return last_within_ = literal;
}

Literal VersionOrder::is_in(Cnf& cnf, const VersionList& versions) {
  if (versions.ranges().size() == 1) return within(cnf, versions.ranges()[0]);
  Conjunction ranges;
  for (const VersionRange& range : versions.ranges()) ranges.push_back(within(cnf, range));
  return cnf.any_of(ranges);
}

void VersionOrder::finish(Cnf& cnf) const {
  Literal lower = kTrue;
  for (const auto& [key, literal] : at_least_)
    cnf.require({literal}, {std::exchange(lower, literal)});
}

void VersionOrder::require_declared(Cnf& cnf, const PackageFacts& recipe, Literal present) const {
  if (recipe.has_git_version) return;
  int cause = Cnf::kNoCause;
  Literal lower = kTrue;
  // The versions from here on lie below the gap at hand.
  auto below = recipe.ordered_versions.end();
  const auto close_gap = [&](Literal upper, decltype(below) below_upper) {
    if (below_upper == below) {
      if (cause == Cnf::kNoCause) cause = cnf.add_cause({kDeclaredVersions, &recipe});
      cnf.require({present, lower}, {upper}, cause);
    }
    lower = upper;
    below = below_upper;
  };
  for (const auto& [key, literal] : at_least_) close_gap(literal, recipe.first_below(key));
  close_gap(-kTrue, recipe.ordered_versions.begin());
}

std::vector<VersionClass> VersionOrder::classes_of(const PackageFacts& recipe) const {
  const std::vector<const VersionDirective*>& versions = recipe.ordered_versions;
  std::vector<VersionClass> classes;
  Literal upper = -kTrue;
  auto first = versions.begin();
  const auto close_gap = [&](Literal lower, decltype(first) last) {
    if (first != last) classes.push_back({{lower, -upper}, std::span(first, last)});
    upper = lower;
    first = last;
  };
  for (auto bound = at_least_.rbegin(); bound != at_least_.rend(); ++bound)
    close_gap(bound->second, recipe.first_below(bound->first));
  close_gap(kTrue, versions.end());
  return classes;
}

Literal TargetChoice::is_in(Cnf& cnf, const TargetSet& targets) {
  for (const auto& [set, literal] : sets_) {
    if (set == targets) return literal;
  }
  return sets_.emplace_back(targets, cnf.fresh()).second;
}

void TargetChoice::finish(Cnf& cnf) const {
  if (sets_.size() < 2) return;
  // Targets that lie in the same sets are one case. The first case is a target in none of them.
  std::vector<Conjunction> cases;
  for (std::size_t target = 0; target <= target_names().size(); ++target) {
    Conjunction memberships;
    for (const auto& [set, literal] : sets_)
      memberships.push_back(target > 0 && set[target - 1] ? literal : -literal);
    if (!contains(cases, memberships)) cases.push_back(std::move(memberships));
  }
  std::vector<Literal> chosen;
  for (const Conjunction& memberships : cases) {
    chosen.push_back(cnf.fresh());
    for (const Literal literal : memberships) cnf.require({chosen.back()}, {literal});
  }
  cnf.require({}, chosen);
}

}  // namespace spacklint::logic
