#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "lint/solve/neighbourhood.h"

namespace spacklint {

/// Answers which specs of a package are allowed by its recipe and by those of its direct
/// dependencies. A variant or a value that a recipe does not declare is treated as possible.
class Configurations {
 public:
  /// Specs that must all hold at the same time.
  using Specs = std::span<const Spec* const>;

  Configurations(const PackageFacts& recipe, const Index& index) : recipe_(recipe), index_(index) {}

  /// Announces specs that later queries will use. This saves time, because the formula is rebuilt
  /// whenever a query has a spec that is new to it.
  void expect(Specs specs);

  /// Whether the specs may hold together. The answer false is proved, while true says only that
  /// these recipes do not rule them out.
  bool allows(Specs specs);
  /// A minimal set of directives that rule the specs out, even at versions that no recipe declares.
  /// It is empty if there is no such set.
  std::vector<const Directive*> clash_of(Specs specs);

 private:
  solve::Conjunction goal_of(Specs specs);

  const PackageFacts& recipe_;
  const Index& index_;
  /// The specs to encode, in the order in which they were first seen, so that the formula is the
  /// same in every run.
  std::vector<const Spec*> expected_;
  std::map<const Spec*, solve::Conjunction> literals_;
  std::optional<solve::Neighbourhood> near_;
};

}  // namespace spacklint
