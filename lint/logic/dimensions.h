#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lint/base/flat_map.h"
#include "lint/logic/cnf.h"
#include "lint/spec/architecture.h"

namespace spacklint::logic {

/// Declared versions that no constraint tells apart.
struct VersionClass {
  Conjunction literals;
  /// Highest first.
  std::span<const VersionDirective* const> versions;
};

/// The literals for some keys, sorted by those.
template <typename Key>
using LiteralsBy = std::vector<std::pair<Key, Literal>>;

/// One of several names, such as a platform's. It may be none of those that were asked about.
class Choice {
 public:
  Literal is(Cnf& cnf, std::string_view name);
  const LiteralsBy<std::string_view>& names() const { return names_; }
  /// Adds the clauses, when nothing more will be asked.
  void finish(Cnf& cnf) const;

 private:
  LiteralsBy<std::string_view> names_;
};

/// A package's version, which may be any, as "at least" literals for the bounds that were asked
/// about.
class VersionOrder {
 public:
  Literal is_in(Cnf& cnf, const VersionList& versions);
  bool is_used() const { return !at_least_.empty(); }

  void finish(Cnf& cnf) const;
  /// If `present` holds, the version is one that `recipe` declares.
  void require_declared(Cnf& cnf, const PackageFacts& recipe, Literal present) const;
  /// Highest first. Git versions are left out.
  std::vector<VersionClass> classes_of(const PackageFacts& recipe) const;

 private:
  Literal at_least(Cnf& cnf, const VersionKey& key);
  Literal within(Cnf& cnf, const VersionRange& range);

  LiteralsBy<VersionKey> at_least_;
  /// By the literals of a range's bounds. A loop may name one range in thousands of specs.
  FlatMap<std::pair<Literal, Literal>, Literal> within_;
  /// A loop asks for one range many times in a row.
  VersionRange last_range_;
  Literal last_within_ = 0;
};

/// A package's microarchitecture.
class TargetChoice {
 public:
  Literal is_in(Cnf& cnf, const TargetSet& targets);
  void finish(Cnf& cnf) const;

 private:
  std::vector<std::pair<TargetSet, Literal>> sets_;
};

}  // namespace spacklint::logic
