#pragma once

#include "lint/facts/diff.h"
#include "lint/solve/catalog.h"

namespace spacklint::audit {

/// What the difference between two states of one package means to the solver.
class PackageEdit {
 public:
  PackageEdit(const solve::Package& was, const solve::Package& is);

  const solve::Package& before;
  const solve::Package& after;

  bool changes_nothing() const { return changes_nothing_; }
  /// Whether every graph that had the package is still allowed, as when the edit only adds a
  /// version and directives for that version.
  bool only_adds() const { return only_adds_; }
  /// Whether `line`, a directive of the later state, has no equal in the earlier state.
  bool is_new(const Directive& line) const { return !diff_ || diff_->is_new(line); }

 private:
  /// The difference between the two recipes. It is empty if one of the states has no recipe.
  std::optional<FactDiff> diff_;
  bool changes_nothing_ = false;
  bool only_adds_ = false;
};

}  // namespace spacklint::audit
