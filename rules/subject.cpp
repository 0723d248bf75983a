#include "rules/subject.h"

#include <algorithm>

#include "lint/recipe/module.h"

namespace spacklint {

const MethodUses& Subject::methods() {
  struct Explored {
    explicit Explored(const Subject& subject) : uses(find_method_uses(subject.recipe)) {}
    MethodUses uses;
  };
  return shared<Explored>().uses;
}

const Recipe* Subject::recipe_of(std::string_view package) const {
  return package == recipe.name ? &recipe : index.find(package);
}

void Subject::begin_rule(const RuleInfo& rule) {
  rule_ = &rule;
  reported_.clear();
}

Finding& Subject::report(Place place, std::string message, std::string help) {
  if (place.file != recipe.file)
    place = recipe.class_name ? recipe.class_name : Place{recipe.file, {}};
  if (!reported_.insert(place.span).second) return dropped_ = {};
  return findings_.emplace_back(Finding{.rule = std::string(rule_->name),
                                        .severity = rule_->severity,
                                        .package = recipe.name,
                                        .location = Location::of(place),
                                        .message = std::move(message),
                                        .help = std::move(help)});
}

Finding& Subject::report(const Text& text, Span part, Place site, std::string message,
                         std::string help) {
  Place place = text.locate(part);
  if (place.file != recipe.file) place = text.origin.file == recipe.file ? text.origin : site;
  Finding& finding = report(place, std::move(message), std::move(help));
  if (site.file == place.file && !site.span.contains(place.span))
    relate(finding, site, "used here");
  return finding;
}

void Subject::report_file(std::string path, std::string message, std::string help) {
  allow_same_place();
  report(recipe.class_name, std::move(message), std::move(help)).location =
      Location::of_path(std::move(path));
}

void Subject::offer_fix(Finding& finding, Applicability applicability, const Text& text, Span part,
                        Place site, std::string replacement) const {
  const Place place = text.literal(part);
  if (place.file == site.file && site.span.contains(place.span)) {
    offer_fix(finding, applicability, place, std::move(replacement));
  }
}

void Subject::offer_fix(Finding& finding, Applicability applicability, Place place,
                        std::string replacement) const {
  if (place.file != recipe.file) return;
  if (!finding.fix) finding.fix = Fix{applicability, {}};
  finding.fix->edits.push_back(Edit::of(place, std::move(replacement)));
}

std::vector<Finding> Subject::take_findings() {
  std::vector<Finding> all(std::make_move_iterator(findings_.begin()),
                           std::make_move_iterator(findings_.end()));
  findings_.clear();
  return all;
}

void relate(Finding& finding, Place place, std::string message) {
  if (!place || is_built_in_file(*place.file)) return;
  const bool is_there = std::ranges::any_of(finding.related, [&](const Related& earlier) {
    return earlier.location.bytes == place.span && earlier.location.path == place.file->path();
  });
  if (!is_there) finding.related.push_back({Location::of(place), std::move(message)});
}

}  // namespace spacklint
