#include "rules/reporter.h"

#include <algorithm>

#include "lint/recipe/module.h"

namespace spacklint {

void Reporter::begin_rule(const RuleInfo& rule) {
  rule_ = &rule;
  reported_.clear();
}

Finding& Reporter::report(Place place, std::string message, std::string help) {
  place = shown_place(place);
  if (!reported_.emplace(place.file, place.span).second) return dropped_ = {};
  Finding& finding = add(owner_of(place), "", Location::of(place), std::move(message));
  finding.help = std::move(help);
  return finding;
}

Finding& Reporter::add(std::string package, std::string identity, Location location,
                       std::string message) {
  return findings_.emplace_back(Finding{.rule = std::string(rule_->name),
                                        .severity = rule_->severity,
                                        .package = std::move(package),
                                        .location = std::move(location),
                                        .message = std::move(message),
                                        .identity = std::move(identity)});
}

void Reporter::offer_fix(Finding& finding, Applicability applicability, Place place,
                         std::string replacement) const {
  if (!place || shown_place(place) != place) return;
  if (!finding.fix) finding.fix = Fix{applicability, {}};
  finding.fix->edits.push_back(Edit::of(place, std::move(replacement)));
}

std::vector<Finding> Reporter::take_findings() {
  std::vector<Finding> all(std::make_move_iterator(findings_.begin()),
                           std::make_move_iterator(findings_.end()));
  findings_.clear();
  return all;
}

Place place_in(const Outline& recipe, Place place) {
  if (place.file == recipe.file) return place;
  return recipe.class_name ? recipe.class_name : Place{recipe.file, {}};
}

void relate(Finding& finding, Place place, std::string message) {
  if (!place || is_built_in_file(*place.file)) return;
  const bool is_there = std::ranges::any_of(finding.related, [&](const Related& earlier) {
    return earlier.location.bytes == place.span && earlier.location.path == place.file->path();
  });
  if (!is_there) finding.related.push_back({Location::of(place), std::move(message)});
}

}  // namespace spacklint
