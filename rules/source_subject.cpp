#include "rules/source_subject.h"

#include "lint/python/nodes.h"
#include "lint/recipe/module.h"

namespace spacklint {

std::string SourceSubject::spec_of(const upstream::Configuration& configuration) const {
  const std::string& label = configuration.label();
  return fmt::format("{}@{}{}{}", recipe.name, inspection.version.version.text(),
                     label.empty() ? "" : " ", label);
}

Finding& SourceSubject::report(Place place, std::string identity, std::string message,
                               const upstream::Line& line, std::string relation) {
  if (!identities_.insert(identity).second) return repeated_ = {};
  Finding& finding = add(recipe.name, std::move(identity), Location::of(place_in(recipe, place)),
                         std::move(message));
  if (!relation.empty()) finding.related.push_back({inspection.locate(line), std::move(relation)});
  return finding;
}

void SourceSubject::report_unmet(const upstream::Want& want, std::string_view need,
                                 std::string relation) {
  if (identities_.contains(want.package) || !is_unmet(inspection, want)) return;
  const auto lines = recipe.dependencies_on(want.package);
  const auto own =
      std::ranges::find_if(lines, [&](const auto* line) { return recipe.owns(*line); });
  const bool hangs_on_python = contains(want.need.marker, "python");
  std::string spec = spec_of(want.configuration);
  if (want.configuration.python != nullptr && (hangs_on_python || own != lines.end()))
    spec += " ^python@" + want.configuration.python->text();
  Finding& finding =
      report(own != lines.end() ? (*own)->site : inspection.version.site, want.package,
             fmt::format("{} {}, but does not depend on {}", spec, need, want.package),
             want.need.line, std::move(relation));
  if (!hangs_on_python) finding.help = "add " + offer_dependency(finding, want);
}

std::string SourceSubject::offer_dependency(Finding& finding, const upstream::Want& want) const {
  using Kind = upstream::Need::Kind;
  const auto& [configuration, need, package] = want;
  const bool is_language = need.kind == Kind::Language;
  const bool is_tool = need.types == kBuild || is_language || package == "pkgconfig";
  const char* type = is_tool                      ? R"(, type="build")"
                     : need.kind == Kind::Library ? ""
                                                  : R"(, type=("build", "run"))";
  // Older versions were not read, so the line holds from this one on. A language is seldom new.
  const Version& version = inspection.version.version;
  const bool is_bounded = (!is_language || recipe.may_depend_on(package)) &&
                          std::ranges::any_of(recipe.versions, [&](const auto* each) {
                            return each->version < version;
                          });
  std::string when(
      trim((is_bounded ? fmt::format("@{}: ", version.text()) : "") + configuration.label()));
  when = when.empty() || contains(when, "\"") ? "" : fmt::format(", when=\"{}\"", when);
  std::string line =
      fmt::format("depends_on(\"{}{}\"{}{})", package, need.bounds.as_spack_range(), type, when);
  offer_line(finding, line);
  return line;
}

void SourceSubject::offer_line(Finding& finding, std::string_view statement) const {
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

}  // namespace spacklint
