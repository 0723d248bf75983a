#pragma once

#include <set>
#include <string>
#include <vector>

#include "lint/recipe/facts.h"

namespace spacklint {

/// How two states of one package differ in what they declare. Source locations and comments make no
/// difference, and nor does the order of directives where Spack ignores it. All comparison of
/// recipes goes through this class. Both sets of facts must outlive it.
class FactDiff {
 public:
  /// A directive, with a comparable encoding of everything that it says except its condition.
  struct Line {
    AnyDirective directive;
    /// The directive's kind, as one `Fact` bit or `kOthers`. A `requires` has the kind
    /// `kConflicts`.
    unsigned kind = 0;
    std::string meaning;

    const Directive& common() const;
  };

  /// In a set of kinds, this bit stands for the `OtherDirective`s.
  static constexpr unsigned kOthers = 128;
  static constexpr unsigned kEveryKind = kEveryFact | kOthers;

  FactDiff(const PackageFacts& before, const PackageFacts& after);

  /// The directives that only the earlier or only the later state has, in the order of their
  /// recipe. An edited directive is in both lists.
  const std::vector<Line>& removed() const { return removed_; }
  const std::vector<Line>& added() const { return added_; }
  /// Whether a directive of the later state is among `added`.
  bool is_new(const Directive& directive) const { return new_.contains(&directive); }

  /// Whether something besides the directives differs, such as how far the recipe is understood.
  bool traits_differ() const { return traits_differ_; }
  /// The kinds of directive that differ, as bits. A new order counts as a difference where it
  /// matters: the last definition of a variant wins, and patches are applied in order.
  unsigned kinds_that_differ() const { return kinds_; }
  /// The kinds of directive that differ for one version, so that a change to a range counts only if
  /// it affects that version. The result has `kVersions` if the version's own directive differs.
  unsigned kinds_that_differ_at(const Version& version) const;

  enum class State : std::uint8_t { Before, After };
  /// The lines of `removed` (for `State::Before`) or of `added` (for `State::After`) that make a
  /// difference for the version.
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
