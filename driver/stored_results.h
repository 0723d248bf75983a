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
  /// The rules whose being on or off affected more than their own findings. For example, a
  /// suppression comment counts as unused only if its rule ran, and a fix is verified together with
  /// the other fixes.
  RuleSet shaping;

  /// Whether this result can be reused for a run of the `wanted` rules, by dropping the findings of
  /// the other rules.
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
  /// The cached judgement of the target, if none of its recorded inputs has changed.
  std::optional<Judgement> find(const RecipeRef& target) const;
  void put(const RecipeRef& target, Judgement judgement, const Reads& reads) const;

 private:
  const Index& index_;
  TableView table_;
};

}  // namespace spacklint
