#include "rules/subject.h"

#include <algorithm>

#include "lint/logic/clashes.h"
#include "lint/recipe/module.h"
#include "lint/repo/dependency_closure.h"

namespace spacklint {

const MethodUses& Subject::methods() {
  return once([this] { return find_method_uses(recipe); });
}

const std::vector<OwnClass>& Subject::own_classes() {
  return once([this] { return find_own_classes(recipe); });
}

const python::Symbols& Subject::symbols() {
  return once([this] { return python::Symbols(*recipe.syntax); });
}

const std::vector<python::FreeName>& Subject::free_names() {
  return once([this] { return python::find_free_names(*recipe.syntax); });
}

DependencyClosure& Subject::closure() {
  return once([this] { return DependencyClosure(*this); });
}

Questions& Subject::questions() {
  return once([this] { return Questions(recipe, index, methods()); });
}

const std::vector<Clash>& Subject::clashes() {
  return once([this] { return find_clashes(recipe, questions()); });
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
