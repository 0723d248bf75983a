#include "lint/repo/outline.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "lint/repo/survey.h"

namespace spacklint {
namespace {

std::string outline_of(const Directive& directive, std::string_view kind, std::string_view detail) {
  return fmt::format("{} {} | {} {} {} {}", kind, detail, directive.when.to_string(),
                     directive.when.partly_unknown, directive.hosts, directive.certain);
}

std::string outline_of(const VariantDirective& variant) {
  std::string detail =
      fmt::format("{} {} {} {} {}", variant.name->value, static_cast<int>(variant.kind),
                  variant.default_value != nullptr ? variant.default_value->value : "",
                  variant.sticky, variant.open);
  for (const VariantValue& value : variant.values)
    detail += fmt::format(", {} {} {}", value.text->value, value.when.to_string(), value.group);
  return outline_of(variant, "variant", detail);
}

/// A line for each thing but the versions that another recipe can see.
std::set<std::string> outline_of(const Recipe& recipe) {
  Survey survey;
  survey.add_recipe(recipe.name, recipe.file->text());
  std::set<std::string> lines = {fmt::format("{} {} {} {}", recipe.problem.has_value(),
                                             recipe.unknown, recipe.is_virtual,
                                             fmt::join(survey.injected_globals, " "))};
  for (const auto* d : recipe.variants) lines.insert(outline_of(*d));
  for (const auto* d : recipe.provides)
    lines.insert(outline_of(*d, "provides", d->spec.text->value));
  for (const auto* d : recipe.conflicts)
    lines.insert(outline_of(*d, "conflicts", d->spec.text->value));
  for (const auto* d : recipe.dependencies)
    lines.insert(outline_of(*d, "depends", fmt::format("{} {}", d->spec.text->value, d->types)));
  for (const auto* d : recipe.requirements) {
    std::string detail = d->exactly_one ? "one" : "any";
    for (const SpecText& alternative : d->alternatives)
      detail += fmt::format(", {}", alternative.text->value);
    lines.insert(outline_of(*d, "requires", detail));
  }
  return lines;
}

std::set<std::string> version_outline(const Recipe& recipe) {
  std::set<std::string> lines;
  for (const auto* d : recipe.versions) lines.insert(outline_of(*d, "version", d->name->value));
  return lines;
}

}  // namespace

bool concerns_dependents(const Recipe& before, const Recipe& after) {
  return outline_of(before) != outline_of(after) ||
         !std::ranges::includes(version_outline(after), version_outline(before));
}

}  // namespace spacklint
