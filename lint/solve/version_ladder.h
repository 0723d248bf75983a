#pragma once

#include <map>
#include <span>

#include "lint/solve/catalog.h"
#include "lint/solve/formula.h"

namespace spacklint::solve {

/// The version of one node, in an order encoding: each version bound that was asked about has a
/// literal for "the version is at least this".
class VersionLadder {
 public:
  /// If `package` is given, the version must be one of its releases. If it is null, the version may
  /// be any.
  VersionLadder(Formula& formula, int scope, const Package* package)
      : formula_(formula), scope_(scope), package_(package) {}

  Literal at_least(VersionKey key);
  /// The literals that are all true if the version is in `versions`.
  Conjunction within(const VersionList& versions);
  /// The literals that are all true if the version is one of the package's releases with the
  /// indices `first` to `last`, inclusive.
  Conjunction among(std::size_t first, std::size_t last);

  /// The literals that are all true if the version lies between the same two existing bounds as
  /// `key`. No new bound is created.
  Conjunction around(VersionKey key) const;
  /// The entries of `releases` that lie between the same two bounds as `key`, so that the formula
  /// cannot tell them apart.
  std::span<const Release> alike(std::span<const Release> releases, VersionKey key) const;
  /// The highest bound whose literal is true in the current model, or the lowest key if there is
  /// none.
  VersionKey reached() const;

  /// For each bound, the literal that is true if the version is at least that bound.
  const std::map<VersionKey, Literal>& bounds() const { return bounds_; }

 private:
  Formula& formula_;
  int scope_;
  const Package* package_;
  std::map<VersionKey, Literal> bounds_;
};

}  // namespace spacklint::solve
