#pragma once

#include <deque>

#include "lint/facts/condition.h"
#include "lint/repo/recipe_view.h"
#include "lint/report/rule_info.h"
#include "upstream/recipe/configuration.h"
#include "upstream/tree/files.h"

namespace spacklint::upstream {

/// One version of a recipe beside its sources: what the checks read, and where they report.
class Inspection : public RecipeView {
 public:
  /// `shown_root` is the folder under which the sources' files are shown.
  Inspection(const RecipeView& view, const VersionDirective& checked, const SourceTree& tree,
             std::string shown_root);

  const VersionDirective& version;
  const MethodUses methods;
  const std::vector<Configuration> configurations;
  /// The sources as they are unpacked, until the checks of patches and filters have changed them.
  Files files;

  /// `name@version`, and what tells the configuration from the default.
  std::string spec_of(const Configuration& configuration) const;
  Location locate(const Line& line) const;

  /// Null if there is a finding with that rule and identity already.
  Finding* report(const RuleInfo& rule, Place place, std::string identity, std::string message);
  void relate(Finding& finding, const Line& line, std::string message) const;

  /// Notes that `what` of this version was not checked. The note stands at `place` if that is in
  /// the recipe, and else at the version.
  Finding& pass_over(std::string_view what, std::string_view reason, Place place = {});
  /// Gives the finding a fix that adds `statement` to the class.
  void offer_line(Finding& finding, std::string_view statement) const;

  std::deque<Finding> findings;
  std::deque<Finding> account;
  /// Whether the sources have a build file where the recipe looks for one. It is `Maybe` if that
  /// cannot be told, as for a build system that has no reader.
  Truth has_project = Truth::No;

 private:
  const std::string shown_root_;
};

/// `when="..."` for a line that is to hold in that configuration, with a comma before it; empty if
/// it may always hold. With `from_here_on`, it holds from this version on if there are older ones.
std::string when_argument(const Inspection& inspection, const Configuration& configuration,
                          bool from_here_on);

}  // namespace spacklint::upstream
