#pragma once

#include <functional>
#include "rules/rule.h"
#include "upstream/amend/amendment.h"
#include "upstream/inspection/ranges.h"

namespace spacklint {

/// The subject of the rules of `source`: one version of a recipe, with its source files.
class SourceSubject : public Reporter {
 public:
  explicit SourceSubject(const upstream::Inspection& inspected)
      : inspection(inspected), recipe(inspected.recipe) {}

  const upstream::Inspection& inspection;
  const Recipe& recipe;

  void begin_rule(const RuleInfo& rule) override {
    identities_.clear();
    Reporter::begin_rule(rule);
  }

  /// The spec that names a configuration in messages: `name@version`, followed by what differs from
  /// the default configuration.
  std::string spec_of(const upstream::Configuration& configuration) const;
  /// Adds a finding, with the `line` of the sources as a related place unless `relation` is empty.
  /// If the rule has already reported that identity, the returned finding is a dummy that is
  /// discarded.
  Finding& report(Place place, std::string identity, std::string message,
                  const upstream::Line& line = {}, std::string relation = "");
  /// Reports a dependency of the sources that the recipe lacks, and offers a fix that declares it.
  /// Does nothing if the recipe meets the need.
  void report_unmet(const upstream::Want& want, std::string_view need, std::string relation);
  /// Gives the finding a fix and its help, if `edit` returns true and has changed something.
  void offer_edits(Finding& finding, const std::function<bool(RecipeEditor&)>& edit) const;
  /// Gives the finding a fix, and its help, that makes the recipe declare the dependency that
  /// upstream asks for.
  void offer_dependency(Finding& finding, const upstream::Want& want,
                        bool lifts_caps = false) const;

  const std::vector<upstream::RangeVerdict>& range_verdicts();
  /// Reports that the recipe's range for a dependency differs from upstream's. The message gives
  /// upstream's range, and ends in "but the recipe" and `deed`, such as "allows zlib@1.0".
  Finding& report_range(const upstream::RangeVerdict& verdict, std::string_view deed);

 private:
  std::set<std::string> identities_;
  Finding repeated_;
  std::optional<std::vector<upstream::RangeVerdict>> range_verdicts_;
};

/// The verdicts on a recipe's patches, for all the versions that were read.
class PatchSubject : public Reporter {
 public:
  PatchSubject(const Recipe& patched, std::vector<upstream::PatchVerdict> all)
      : recipe(patched), verdicts(std::move(all)) {}

  const Recipe& recipe;
  std::vector<upstream::PatchVerdict> verdicts;

  using Reporter::add;
};

}  // namespace spacklint
