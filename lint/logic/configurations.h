#pragma once

#include <vector>

#include "lint/logic/solver.h"
#include "lint/repo/index.h"

namespace spacklint {

/// What a package's recipe, and those of its direct dependencies, allow.
class Configurations {
 public:
  using Answer = logic::Answer;

  struct Verdict {
    /// `Impossible` is a proof. `Possible` says only that these recipes do not rule it out.
    Answer answer = Answer::Undecided;
    /// If it is impossible, a minimal set of directives that rule it out, the package's own first.
    std::vector<const Directive*> clash;
    /// The proof also needs some package to be at a version that its recipe declares.
    bool assumes_declared_versions = false;
  };

  Configurations(const Recipe& recipe, const Index& index) : recipe_(recipe), index_(index) {}

  /// Whether the package can satisfy all of `specs` at once, and none of `excluded`. A variant or a
  /// value that it does not declare is taken as possible.
  Verdict check(const std::vector<const Spec*>& specs,
                const std::vector<const Spec*>& excluded = {}) const;

 private:
  const Recipe& recipe_;
  const Index& index_;
};

}  // namespace spacklint
