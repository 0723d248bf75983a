#include "rules/source_subject.h"

namespace spacklint {

std::string SourceSubject::spec_of(const upstream::Configuration& configuration) const {
  const std::string& label = configuration.label();
  const std::size_t host = configuration.host.value_or(0);
  return fmt::format("{}@{}{}{}{}", recipe.name, inspection.version.version.text(),
                     label.empty() ? "" : " ", label,
                     host == 0 ? "" : fmt::format(" target={}:", kHosts[host].machine));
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
  if (want.package.empty() || identities_.contains(want.package) || !is_unmet(inspection, want))
    return;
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
  offer_dependency(finding, want);
}

const std::vector<upstream::RangeVerdict>& SourceSubject::range_verdicts() {
  if (!range_verdicts_) range_verdicts_ = upstream::compare_ranges(inspection);
  return *range_verdicts_;
}

Finding& SourceSubject::report_range(const upstream::RangeVerdict& verdict, std::string_view deed) {
  const upstream::Need& need = *verdict.need;
  const Version* python = contains(need.marker, "python") ? verdict.configuration.python : nullptr;
  return report(verdict.line != nullptr && recipe.owns(*verdict.line) ? verdict.line->site
                                                                      : inspection.version.site,
                verdict.package,
                fmt::format("{}{} needs {} {}, but the recipe {}", spec_of(verdict.configuration),
                            python != nullptr ? " ^python@" + python->text() : "", need.name,
                            need.bounds.text.empty() ? "at any version" : need.bounds.text, deed),
                need.line, "asked for here");
}

void SourceSubject::offer_edits(Finding& finding,
                                const std::function<bool(RecipeEditor&)>& edit) const {
  RecipeEditor editor(recipe);
  if (!edit(editor) || editor.edits.empty()) return;
  finding.fix = Fix{Applicability::Unsafe, std::move(editor.edits)};
  finding.help = fmt::format("{}", fmt::join(editor.deeds, "; "));
}

void SourceSubject::offer_dependency(Finding& finding, const upstream::Want& want,
                                     bool lifts_caps) const {
  // Older versions were not read, so a new `depends_on` applies from this version on. The exception
  // is a language that the recipe lacks, which all versions most likely need.
  const bool is_for_all =
      want.need.kind == upstream::Need::Kind::Language && !recipe.may_depend_on(want.package);
  offer_edits(finding, [&](RecipeEditor& editor) {
    return meet(editor, inspection, want, {lifts_caps, is_for_all});
  });
}

}  // namespace spacklint
