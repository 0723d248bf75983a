#include "rules/source_subject.h"

#include "lint/python/nodes.h"
#include "lint/recipe/module.h"
#include "upstream/inspection/package_names.h"

namespace spacklint {

std::string SourceSubject::spec_of(const upstream::Configuration& configuration) const {
  const std::string& label = configuration.label();
  const std::size_t host = configuration.host.value_or(0);
return fmt::format("{}@{}{}{}{}", recipe.name, inspection.version.version.text(), label.empty() ? "" : " ", label, host == 0 ? "" : fmt::format(" target={}:", kHosts[host].machine));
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
  if (want.package.empty() || identities_.contains(want.package) || !is_unmet(inspection, want)) return;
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
  if (const std::string line = offer_dependency(finding, want); !line.empty()) finding.help = "add " + line;
}

const std::vector<upstream::RangeVerdict>& SourceSubject::range_verdicts() {
  if (!range_verdicts_) range_verdicts_ = upstream::compare_ranges(inspection);
  return *range_verdicts_;
}

Finding& SourceSubject::report_range(const upstream::RangeVerdict& verdict, std::string_view deed) {
  const upstream::Need& need = *verdict.need;
  const Version* python = contains(need.marker, "python") ? verdict.configuration.python : nullptr;
  return report(verdict.line != nullptr && recipe.owns(*verdict.line) ? verdict.line->site : inspection.version.site,
                verdict.package,
                fmt::format("{}{} needs {} {}, but the recipe {}", spec_of(verdict.configuration), python != nullptr ? " ^python@" + python->text() : "",
                            need.name, need.bounds.text.empty() ? "at any version" : need.bounds.text, deed),
                need.line, "asked for here");
}

std::string SourceSubject::offer_dependency(Finding& finding, const upstream::Want& want) const {
  using Kind = upstream::Need::Kind;
  const upstream::Need& need = want.need;
const std::string& package = want.package;
const std::optional<std::string> marker = condition_of_marker(need);
if (!marker) return "";
  const bool is_language = need.kind == Kind::Language;
  const Outline* outline = inspection.index.outline(package);
const bool is_build_tool = need.kind == Kind::Library && outline != nullptr && outline->has_tag("build-tools") == true;
std::uint8_t types = need.types == kBuild || is_language || is_build_tool || package == "pkgconfig" ? kBuild : need.kind == Kind::Library ? kBuild | kLink : kBuild | kRun;
// A line that only narrows the versions must not change the kind of the dependency.
if (const auto lines = lines_on(inspection, want.configuration, package, Truth::Yes); !lines.empty() && (lines[0]->types & (kBuild | kLink)) == (kBuild | kLink))
  types = kBuild | kLink;
else if (!lines.empty() && lines[0]->types == kBuild) types = kBuild;
const char* type = types == kBuild ? R"(, type="build")" : (types & kLink) != 0 ? "" : R"(, type=("build", "run"))";
  // Older versions were not read, so the line holds from this one on. A language is seldom new.
  const Version& version = inspection.version.version;
  const bool is_bounded = (!is_language || recipe.may_depend_on(package)) &&
                          std::ranges::any_of(recipe.versions, [&](const auto* each) {
                            return each->version < version;
                          });
  std::string when = fmt::format("{} {} {}", is_bounded ? "@" + version.text() + ":" : "", want.configuration.label(), *marker);
when = fmt::format("{}", fmt::join(split_words(when), " "));
  when = when.empty() || contains(when, "\"") ? "" : fmt::format(", when=\"{}\"", when);
  const bool has_versions = outline != nullptr && !outline->is_virtual && upstream::counts_versions_alike(need, package);
std::string line = fmt::format("depends_on(\"{}{}\"{}{})", package, has_versions ? need.bounds.as_spack_range() : "", type, when);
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
