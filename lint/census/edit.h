#pragma once

#include <set>
#include <string>

#include "lint/solve/catalog.h"

namespace spacklint::census {

/// How two states of one package differ, as far as the solver can tell.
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
  bool is_new(const Directive& line) const { return new_lines_.contains(&line); }

 private:
  std::set<const Directive*> new_lines_;
  bool changes_nothing_ = false;
  bool only_adds_ = false;
};

}  // namespace spacklint::census
