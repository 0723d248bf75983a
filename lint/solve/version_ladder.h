#pragma once

#include <map>
#include <span>

#include "lint/solve/catalog.h"
#include "lint/solve/formula.h"

namespace spacklint::solve {

/// The version of one node, as "at least" literals for the bounds that were asked about.
class VersionLadder {
 public:
  /// With `package`, the version is one of its releases; without, it may be any.
  VersionLadder(Formula& formula, int scope, const Package* package)
      : formula_(formula), scope_(scope), package_(package) {}

  Literal at_least(VersionKey key);
  /// That the version is in the list.
  Conjunction within(const VersionList& versions);
  /// That it is one of the releases from `first` to `last`, by their places in the package.
  Conjunction among(std::size_t first, std::size_t last);

  /// That it is the release with this key, or one that no bound so far tells from it.
  Conjunction around(VersionKey key) const;
  /// Those of `releases` that lie between the same bounds as the key.
  std::span<const Release> alike(std::span<const Release> releases, VersionKey key) const;
  /// The highest bound that the model reaches; the lowest key if there is none.
  VersionKey reached() const;

  /// By key: that the version is at least that one.
  const std::map<VersionKey, Literal>& bounds() const { return bounds_; }

 private:
  Formula& formula_;
  int scope_;
  const Package* package_;
  std::map<VersionKey, Literal> bounds_;
};

}  // namespace spacklint::solve
