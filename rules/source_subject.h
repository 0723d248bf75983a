#pragma once

#include <functional>
#include "rules/rule.h"
#include "upstream/amend/amendment.h"
#include "upstream/inspection/ranges.h"

namespace spacklint {

/// One version of a recipe beside its sources.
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

  /// `name@version`, and what tells the configuration from the default.
  std::string spec_of(const upstream::Configuration& configuration) const;
  /// Adds a finding, with the `line` of the sources as a related place unless `relation` is empty.
  /// If the rule has reported that identity already, the result is a finding that nobody sees.
  Finding& report(Place place, std::string identity, std::string message,
                  const upstream::Line& line = {}, std::string relation = "");
  /// Reports a need that the recipe does not meet, and offers the line that would.
  void report_unmet(const upstream::Want& want, std::string_view need, std::string relation);
  /// Gives the finding a fix and its help, if `edit` returns true and has changed something.
  void offer_edits(Finding& finding, const std::function<bool(RecipeEditor&)>& edit) const;
  /// The same for the edits that make the recipe ask for what upstream does.
  void offer_dependency(Finding& finding, const upstream::Want& want,
                        bool lifts_caps = false) const;

  const std::vector<upstream::RangeVerdict>& range_verdicts();
  /// Reports what upstream asks, and then what the recipe does, such as "allows zlib@1.0".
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
