#pragma once

#include <set>
#include <string>
#include <vector>

#include "lint/recipe/facts.h"

namespace spacklint {

/// How two states of one package differ in what they declare. Places, comments and the order of
/// lines whose order Spack ignores make no difference. This is the one comparison of recipes, and
/// each caller takes from it what it needs. The facts must outlive it.
class FactDiff {
 public:
  /// A directive, with all that it says but for its condition.
  struct Line {
    AnyDirective directive;
    /// One `Fact`, or `kOthers`. It is `kConflicts` for a `requires` too.
    unsigned kind = 0;
    std::string meaning;

    const Directive& common() const;
  };

  /// In a set of kinds, this bit stands for the `OtherDirective`s.
  static constexpr unsigned kOthers = 128;
  static constexpr unsigned kEveryKind = kEveryFact | kOthers;

  FactDiff(const PackageFacts& before, const PackageFacts& after);

  /// The lines that only one state has, each in the order of its recipe. An edited line is in both.
  const std::vector<Line>& removed() const { return removed_; }
  const std::vector<Line>& added() const { return added_; }
  /// Whether a directive of the later state is among `added`.
  bool is_new(const Directive& directive) const { return new_.contains(&directive); }

  /// Whether something besides the directives differs, such as how far the recipe is understood.
  bool traits_differ() const { return traits_differ_; }
  /// The kinds of directive that differ, also if only in an order that matters: the last definition
  /// of a variant is in force, and patches are applied one after the other.
  unsigned kinds_that_differ() const { return kinds_; }
  /// The same for one version alone, so that a range which changes only for others is no
  /// difference. `kVersions` is among the kinds if the version's own line differs.
  unsigned kinds_that_differ_at(const Version& version) const;

  enum class State : std::uint8_t { Before, After };
  /// Those of `removed` or of `added` that make a difference for the version.
  std::vector<const Line*> lines_only_in(State state, const Version& version) const;

 private:
  std::vector<Line> before_;
  std::vector<Line> after_;
  std::vector<Line> removed_;
  std::vector<Line> added_;
  std::set<const Directive*> new_;
  bool traits_differ_;
  unsigned kinds_ = 0;
};

}  // namespace spacklint
