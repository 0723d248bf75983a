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
  /// Whether every graph that had the package still works, as when it only gains a version and
  /// lines for that version.
  bool only_adds() const { return only_adds_; }
  /// Whether the earlier state had no line like this one of the later state.
  bool is_new(const Directive& line) const { return !diff_ || diff_->is_new(line); }

 private:
  /// Nothing if one of the states has no recipe.
  std::optional<FactDiff> diff_;
  bool changes_nothing_ = false;
  bool only_adds_ = false;
};

}  // namespace spacklint::audit
