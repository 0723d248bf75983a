#pragma once

#include <optional>
#include <string>

#include "driver/check.h"
#include "driver/run_rules.h"

namespace spacklint {

/// The result for one recipe, with what it takes to use that under another selection of rules.
struct Judgement {
  CheckResult result;
  /// The rules that ran.
  RuleSet ran;
  /// The rules for which being on or off shaped more than their own findings. A comment is unused
  /// only if its rule ran, for one, and a fix is tried together with the others.
  RuleSet shaping;

  /// Whether a run of the `wanted` rules would give this result, less the findings of the others.
  bool serves(const RuleSet& wanted) const {
    return (wanted & ~ran).none() && ((wanted ^ ran) & shaping).none();
  }
};

/// The judgements of earlier runs on the recipes of one index. Safe to use from several threads.
class StoredResults {
 public:
  StoredResults(const Index& index, const StoreAccess& store)
      : index_(index), table_(store, "results " + index.setting()) {}

  bool updates() const { return table_.updates(); }
  /// The stored judgement, if all that it read is still the same.
  std::optional<Judgement> find(const RecipeRef& target) const;
  void put(const RecipeRef& target, Judgement judgement, const Reads& reads) const;

 private:
  const Index& index_;
  TableView table_;
};

}  // namespace spacklint
