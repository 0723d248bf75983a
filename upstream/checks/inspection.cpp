#include "upstream/checks/inspection.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/python/nodes.h"
#include "lint/recipe/module.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"
#include "upstream/recipe/patches.h"

namespace spacklint::upstream {
namespace {

bool has_additions(const Recipe& recipe, const VersionDirective& version) {
  return !recipe.knows(kResources) || version.argument("submodules") != nullptr ||
         std::ranges::any_of(recipe.resources,
                             [&](const Directive* each) { return covers(*each, version.version); });
}

}  // namespace

Inspection::Inspection(const RecipeView& view, const VersionDirective& checked,
                       const SourceTree& tree, std::string shown_root)
    : RecipeView(view),
      version(checked),
      methods(find_build_steps(view.recipe)),
      configurations(Configuration::all_of(view.recipe, checked.version)),
      files(tree, has_additions(view.recipe, checked)),
      shown_root_(std::move(shown_root)) {}

std::string Inspection::spec_of(const Configuration& configuration) const {
  const std::string& label = configuration.label();
  return fmt::format("{}@{}{}{}", recipe.name, version.version.text(), label.empty() ? "" : " ",
                     label);
}

Location Inspection::locate(const Line& line) const {
  constexpr std::uint32_t kLongestShown = 200;
  const std::string path = join_path(shown_root_, line.path);
  const std::string* text = files.text(line.path);
  if (text == nullptr || text->empty()) return Location::of_path(path);
  const SourceFile file(path, *text);
  Span span = file.line_at(static_cast<std::uint32_t>(std::min(line.offset, text->size() - 1)));
  if (span.size() > kLongestShown || find_invalid_utf8(file.text(span)) != std::string_view::npos)
    return Location::of_path(path);
  while (span.begin < span.end && is_space((*text)[span.begin])) ++span.begin;
  return Location::of({&file, span});
}

Finding* Inspection::report(const RuleInfo& rule, Place place, std::string identity,
                            std::string message) {
  if (std::ranges::any_of(findings, [&](const Finding& each) {
        return each.rule == rule.name && each.identity == identity;
      }))
    return nullptr;
  return &findings.emplace_back(
      Finding{.rule = std::string(rule.name),
              .severity = rule.severity,
              .package = recipe.name,
              .location = Location::of(place.file == recipe.file ? place : recipe.class_name),
              .message = std::move(message),
              .identity = std::move(identity)});
}

Finding& Inspection::pass_over(std::string_view what, std::string_view reason, Place place) {
  if (place.file != recipe.file)
    place = recipe.owns(version) ? version.name->locate() : recipe.class_name;
  if (place.file != recipe.file) place = recipe.class_name;
  Finding& note = account.emplace_back(not_checked(
      recipe.name, Location::of(place),
      fmt::format("in version {}, {} not checked: {}", version.version.text(), what, reason)));
  // The same gap in several versions makes one note.
  note.identity = fmt::format("{} {} {}", recipe.name, what, reason);
  return note;
}

void Inspection::relate(Finding& finding, const Line& line, std::string message) const {
  finding.related.push_back({locate(line), std::move(message)});
}

void Inspection::offer_line(Finding& finding, std::string_view statement) const {
  const python::Node* last = nullptr;
  bool is_dependency = false;
  for (const python::Node& each : recipe.evaluated->any().node.back().children()) {
    if (each.kind != python::Kind::Expression) continue;
    const std::string_view callee = python::callee_name(*recipe.syntax, each[0]);
    if (callee == "depends_on" ||
        (!is_dependency && is_one_of(callee, {"version", "variant", "license"})))
      last = &each;
    is_dependency = is_dependency || callee == "depends_on";
  }
  if (last == nullptr) return;
  const SourceFile& file = *recipe.file;
  const std::string_view indent =
      file.text({file.line_at(last->span.begin).begin, last->span.begin});
  const std::uint32_t end = file.line_at(last->span.end - 1).end;
  if (!trim(indent).empty()) return;
  const char* line_end = contains(file.text(), "\r\n") ? "\r\n" : "\n";
  if (!finding.fix) finding.fix = Fix{Applicability::Unsafe, {Edit::of({&file, {end, end}}, "")}};
  finding.fix->edits[0].text += fmt::format("{}{}{}", line_end, indent, statement);
}

std::string when_argument(const Inspection& inspection, const Configuration& configuration,
                          bool from_here_on) {
  const Version& version = inspection.version.version;
  const bool has_older = std::ranges::any_of(
      inspection.recipe.versions, [&](const auto* each) { return each->version < version; });
  std::string when = from_here_on && has_older ? fmt::format("@{}: ", version.text()) : "";
  when = std::string(trim(when + configuration.label()));
  return when.empty() || contains(when, "\"") ? "" : fmt::format(", when=\"{}\"", when);
}

}  // namespace spacklint::upstream
