#include "upstream/amend/amendment.h"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include "lint/spec/compilers.h"
#include "upstream/inspection/package_names.h"
#include "upstream/python/requirement.h"

namespace spacklint::upstream {
namespace {

/// The text of the versions in `range`, without the `@`.
std::string text_of(const Bounds& bounds, Bounds::Range range) {
  const std::string text = Bounds{{std::move(range)}, bounds.numbering}.as_spack_range();
  return text.empty() ? text : text.substr(1);
}

/// The variants under which upstream has the need, as a condition. A variant's default value is
/// included if the need goes away with another value.
std::string variants_behind(const Inspection& inspection, const Want& want) {
  const Need& need = want.need;
  std::string condition = want.configuration.label();
  // If the default configuration has the same need, then the need does not depend on the variant
  // under which it was found to be unmet.
  const auto is_alike = [&](const Need& each) {
    return each.is_certain && each.name == need.name && each.bounds.ranges == need.bounds.ranges;
  };
  const bool is_usual = need.extra.empty() && inspection.configurations[0].label().empty() &&
                        std::ranges::any_of(inspection.builds, [&](const Build& build) {
                          return build.configurations[0].first->label().empty() &&
                                 std::ranges::any_of(build.first().needs, is_alike);
                        });
  if ((!condition.empty() && !is_usual) || need.line.path.empty()) return condition;
  condition.clear();
  for (const Build& build : inspection.builds) {
    for (const auto& [other, metadata] : build.configurations) {
      const std::string& label = other->label();
      if (label.empty() || contains(label, " ")) continue;
      const bool is_switch = !contains(label, "=");
      const std::string variant = is_switch ? label.substr(1) : label.substr(0, label.find('='));
      const bool lacks_it =
          need.extra.empty()
              ? metadata->unread.size() <= build.first().unread.size() &&
                    std::ranges::none_of(metadata->needs,
                                         [&](const Need& each) { return each.name == need.name; })
              : normal_name(variant) == normal_name(need.extra);
      const auto values = inspection.configurations[0].values_of(variant);
      if (!lacks_it || !values || values->size() != 1 || !(is_switch || variant == "build_system"))
        continue;
      const std::string word = variant_text(variant, values->front());
      if (!contains(split_words(condition), word)) condition = join_condition({condition, word});
    }
  }
  return condition;
}

/// The need's environment marker as a Spack condition. A lower bound on Python is left out if the
/// release requires that Python anyway.
std::optional<std::string> telling_marker(const Want& want) {
  constexpr std::string_view kPython = "^python@";
  std::optional<std::string> marker = condition_of_marker(want.need);
  const std::size_t at = marker ? marker->find(kPython) : std::string::npos;
  if (at == std::string::npos || want.metadata == nullptr || !marker->ends_with(':') ||
      contains(*marker, ","))
    return marker;
  const Numbers lowest = numbers_of(marker->substr(at + kPython.size()));
  const auto implies_it = [&](const Need& need) {
    return need.name == "python" && need.bounds.floor() != nullptr &&
           compare(need.bounds.floor()->numbers, lowest) >= 0;
  };
  return std::ranges::any_of(want.metadata->needs, implies_it)
             ? std::string(trim(marker->substr(0, at)))
             : marker;
}

/// The dependency's `when` condition without the constraints on the package's own version.
std::string further_condition(const DependencyDirective& line) {
  std::string condition;
  for (const SpecText& part : line.when.parts)
    condition = join_condition({condition, part.spec() != nullptr ? with_versions(part, "") : ""});
  return condition;
}

std::uint8_t types_for(const Inspection& inspection, const Want& want) {
  const Need& need = want.need;
  const Outline* outline = inspection.index.outline(want.package);
  const bool is_library = need.kind == Need::Kind::Library;
  if (need.types == kBuild || need.kind == Need::Kind::Language || want.package == "pkgconfig" ||
      (is_library && outline != nullptr && outline->has_tag("build-tools") == true))
    return kBuild;
  return is_library ? kBuild | kLink : kBuild | kRun;
}

/// Chooses the existing dependency line whose types and condition a new line with a further bound
/// should copy. Null if `lines` is empty.
const DependencyDirective* model_among(const Inspection& inspection, const Lines& lines,
                                       const Need& need) {
  const auto likeness = [&](const DependencyDirective* line) {
    return std::tuple(need.types == kBuild || (line->types & (kLink | kRun)) != 0,
                      !inspection.recipe.owns(*line) || !asks_beside_versions(line->when),
                      inspection.recipe.owns(*line));
  };
  return lines.empty() ? nullptr : *std::ranges::max_element(lines, {}, likeness);
}

/// The era of the release, which is the range of versions that its edits apply to. It ends before a
/// branch whose own dependency lines ask for other versions of `package`.
Era era_for(const Inspection& inspection, std::string_view package, const VersionList& wanted) {
  const Recipe& recipe = inspection.recipe;
  Era era(recipe, inspection.version.version);
  for (const VersionDirective* later :
       era.next == nullptr ? recipe.ordered_versions : std::vector<const VersionDirective*>()) {
    const auto wants_others = [&](const DependencyDirective* line) {
      const VersionList covered = versions_where(line->when);
      return covered.contains(later->version) && !covered.contains(era.first) &&
             !line->spec.spec()->versions.intersects(wanted);
    };
    if (later->version > era.first &&
        std::ranges::any_of(recipe.dependencies_on(package), wants_others))
      era.next = later;
  }
  return era;
}

/// Whether the dependency applies to no numbered version other than the era's first, so that it can
/// be edited in place.
bool is_only_for(const Era& era, const Recipe& recipe, const DependencyDirective& line) {
  const VersionList covered = versions_where(line.when);
  return recipe.owns(line) && line.call == line.site &&
         std::ranges::none_of(recipe.versions, [&](const VersionDirective* each) {
           return is_numbered(each->version) && each->version != era.first &&
                  covered.contains(each->version);
         });
}

bool is_ruled_out(const Recipe& recipe, const Era& era, std::string_view package,
                  const VersionList& versions) {
  return std::ranges::any_of(recipe.conflicts, [&](const ConflictDirective* line) {
    return line->spec.spec() != nullptr && versions_where(line->when).contains(era.first) &&
           std::ranges::any_of(line->spec.spec()->dependencies, [&](const Spec& node) {
             return node.name == package && versions.satisfies(node.versions);
           });
  });
}

}  // namespace

bool meet(RecipeEditor& editor, const Inspection& inspection, const Want& want,
          MeetOptions options) {
  const Recipe& recipe = inspection.recipe;
  const Bounds& bounds = want.need.bounds;
  const std::string& package = want.package;
  const std::optional<std::string> marker = telling_marker(want);
  if (!marker || bounds.ranges.empty()) return false;
  const Outline* outline = inspection.index.outline(package);
  const bool has_versions =
      outline != nullptr && !outline->is_virtual && counts_versions_alike(want.need, package);
  const std::string range =
      has_versions ? text_of(bounds, {bounds.ranges.front().low, bounds.ranges.back().high}) : "";
  const VersionList wanted = VersionList::parse(range).value_or(VersionList());
  const Era era = era_for(inspection, package, wanted);
  const std::string own_range =
      options.is_for_all_versions || era.range().empty() ? "" : "@" + era.range();

  // Split each dependency line that conflicts with upstream's range: the old line ends with the
  // previous release, and a new line has the new range.
  const Lines sure = lines_on(inspection, want.configuration, package, Truth::Yes);
  VersionList allowed;
  bool is_split = false;
  for (const DependencyDirective* line :
       marker->empty() ? lines_on(inspection, want.configuration, package, Truth::Maybe) : sure) {
    const VersionList& versions = line->spec.spec()->versions;
    if (versions.ranges().empty() || wanted.ranges().empty()) continue;
    const bool is_capped =
        options.lifts_caps && versions.ranges().back().high < wanted.ranges().back().high;
    const bool is_tightened = has_versions && marker->empty() && contains(sure, line) &&
                              wanted.satisfies(versions) && !versions.satisfies(wanted) &&
                              !is_split && is_only_for(era, recipe, *line) &&
                              editor.split(*line, era, range);
    is_split = is_split || is_tightened;
    if (is_tightened) continue;
    if (!has_versions || (versions.intersects(wanted) && !is_capped)) {
      if (contains(sure, line)) allowed = allowed.intersection(versions);
      continue;
    }
    // Keep the recipe's lower bound if upstream gives none, since a maintainer may have found it
    // necessary.
    const std::string_view written = versions_text(line->spec);
    const std::string floor(bounds.floor() == nullptr && versions.intersects(wanted)
                                ? written.substr(0, written.find_first_of(":,"))
                                : "");
    const std::string merged =
        floor.empty() || floor[0] == '=' ? range : floor + (range.empty() ? ":" : range);
    if (!editor.split(*line, era, merged,
                      further_condition(*line).find('^') == std::string::npos ? *marker : ""))
      return false;
    is_split = is_split || contains(sure, line);
  }

  const DependencyDirective* model = model_among(inspection, sure, want.need);
  const std::string variants = model == nullptr ? variants_behind(inspection, want)
                               : recipe.owns(*model) && marker->empty()
                                   ? further_condition(*model)
                                   : want.configuration.label();
  const std::string condition = join_condition({own_range, variants, *marker});
  const bool is_lacking =
      model == nullptr && lines_on(inspection, want.configuration, package, Truth::Maybe).empty();
  if (!is_split && (is_lacking || !allowed.satisfies(wanted))) {
    // A line that only narrows the versions must not change the dependency's types.
    const bool keeps_types =
        model != nullptr && (want.need.types != kBuild || (model->types & kBuild) != 0);
    const std::uint8_t types = keeps_types ? model->types : types_for(inspection, want);
    if (!editor.add_dependency(range.empty() ? package : fmt::format("{}@{}", package, range),
                               condition, types))
      return false;
  }
  std::vector<std::string> holes;
  for (std::size_t i = 1; has_versions && i < bounds.ranges.size(); ++i) {
    std::string hole = text_of(bounds, {bounds.ranges[i - 1].high, bounds.ranges[i].low});
    const std::optional<VersionList> refused = VersionList::parse(hole);
    if (refused && refused->intersects(allowed) && !is_ruled_out(recipe, era, package, *refused))
      holes.push_back(std::move(hole));
  }
  return holes.empty() ||
         editor.add_conflict(fmt::format("^{}@{}", package, fmt::join(holes, ",")), condition);
}

}  // namespace spacklint::upstream
