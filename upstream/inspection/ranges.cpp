#include "upstream/inspection/ranges.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/base/strings.h"
#include "lint/edit/editor.h"
#include "upstream/inspection/package_names.h"
#include "upstream/python/requirement.h"

namespace spacklint::upstream {
namespace {

using Misfit = RangeVerdict::Kind;
using Releases = std::vector<std::pair<const VersionDirective*, Release>>;

/// A tool that Spack finds as an external, at versions that no recipe declares.
struct SystemTool {
  std::string_view package;
  /// Roughly the oldest version of the tool on long-lived systems such as Ubuntu 20.04.
  std::string_view oldest_in_use;
  /// Roughly the tool's version on CentOS 7. Nobody has an older one, so a lower bound below it
  /// rules out nothing.
  std::string_view oldest_at_all;
};

/// The table's entry for `package`. Its members are empty if the package is not such a tool.
SystemTool system_tool(std::string_view package) {
  static constexpr std::array<SystemTool, 9> kTools = {{{"autoconf", "2.69", "2.69"},
                                                        {"automake", "1.16.1", "1.13.4"},
                                                        {"cmake", "3.16.3", "2.8.12"},
                                                        {"go", "1.18.1", "1.11"},
                                                        {"meson", "0.53.2", "0.47"},
                                                        {"perl", "5.30.0", "5.16.3"},
                                                        {"python", "3.8.10", "2.7.5"},
                                                        {"r", "3.6.3", "3.0"},
                                                        {"rust", "1.75.0", "1.31"}}};
  const auto* found = std::ranges::find(kTools, package, &SystemTool::package);
  return found != kTools.end() ? *found : SystemTool();
}

bool names(const SpecText& text, std::string_view package) {
  bool is_named = false;
  if (text.spec() != nullptr)
    text.spec()->for_each_node([&](const Spec& node) {
      is_named = is_named || (node.name == package && node.versions.is_constrained());
    });
  return is_named;
}

/// A version just below the lower bound `floor`, such as 1.2.999 for 1.3; nothing if there is none.
std::optional<Version> just_below(const Release& floor) {
  constexpr long kLate = 999;
  Numbers numbers = floor.numbers;
  while (!numbers.empty() && numbers.back() == 0) numbers.pop_back();
  if (numbers.empty() || !floor.spelling.empty()) return std::nullopt;
  --numbers.back();
  numbers.push_back(kLate);
  return Version::parse(fmt::format("{}", fmt::join(numbers, ".")));
}

class RangeComparison {
 public:
  explicit RangeComparison(const Inspection& inspection) : inspection_(inspection) {}

  std::vector<RangeVerdict> verdicts;

  void add(const Want& want) {
    const PackageFacts* facts =
        want.package.empty() ? nullptr : inspection_.index.facts(want.package);
    if (facts == nullptr || facts->is_virtual || !counts_versions_alike(want.need, want.package))
      return;
    const Lines lines = lines_on(inspection_, want.configuration, want.package, Truth::Yes);
    // Without a direct dependency, go on only for a tool that comes with another dependency, as
    // Rust does with maturin. Such a tool still has to be new enough.
    if (lines.empty() &&
        (!is_often_external(want.package) || want.need.bounds.floor() == nullptr ||
         !lines_on(inspection_, want.configuration, want.package, Truth::Maybe).empty() ||
         is_unmet(inspection_, want)))
      return;
    Allowance allowance(inspection_, want.configuration, want.package);
    if (const auto basis = allowance.basis();
        basis &&
        !seen_.emplace(want.package, want.need.bounds.text, want.need.types, *basis).second)
      return;
    const Releases releases = releases_of(*facts, want.need.bounds.numbering);
    const DependencyDirective* line = lines.empty() ? nullptr : lines[0];
    if (want.need.bounds.binds() && !is_only_for_wheels(want))
      find_excess(want, line, allowance, releases);
    find_cap(want, lines, releases);
  }

 private:
  void keep(Misfit kind, const Want& want, const DependencyDirective* line,
            std::string_view example) {
    RangeVerdict verdict{kind, want.configuration,  &want.need, want.package,
                         line, std::string(example)};
    const auto same = std::ranges::find_if(verdicts, [&](const RangeVerdict& each) {
      const auto is_about_a_cap = [](Misfit one) { return one == Misfit::KeepsACap; };
      return each.package == want.package && (is_about_a_cap(each.kind) == is_about_a_cap(kind) ||
                                              each.kind == Misfit::PinsTheFloor);
    });
    if (same == verdicts.end()) return verdicts.push_back(std::move(verdict));
    const Release* floor = same->need->bounds.floor();
    const bool asks_more = floor != nullptr && !want.need.bounds.allows(*floor) &&
                           same->configuration.label() == want.configuration.label();
    if (kind < same->kind || (kind == same->kind && asks_more)) *same = std::move(verdict);
  }

  void find_excess(const Want& want, const DependencyDirective* line, Allowance& allowance,
                   const Releases& releases) {
    const Bounds& bounds = want.need.bounds;
    const Release* floor = bounds.floor();
    const bool is_library = want.need.kind == Need::Kind::Library;
    const std::string_view written =
        line != nullptr && inspection_.recipe.owns(*line) ? versions_text(line->spec) : "";
    if (!is_library && want.package != "cmake" && floor != nullptr && bounds.cap() == nullptr &&
        !written.empty() && written.find_first_of(":,=") == std::string_view::npos &&
        Release::parse(written, bounds.numbering) == *floor)
      return keep(Misfit::PinsTheFloor, want, line, written);

    bool has_fit = false;
    bool allows_a_fit = false;
    const VersionDirective* refused = nullptr;
    const SystemTool tool = system_tool(want.package);
    const std::string_view oldest = tool.oldest_in_use;
    for (const auto& [directive, release] : releases) {
      const Truth is_allowed = allowance.allows(directive->version);
      const bool fits = bounds.allows(release);
      has_fit = has_fit || fits;
      allows_a_fit = allows_a_fit || (fits && is_allowed != Truth::No);
      if (!fits && is_allowed == Truth::Yes && refused == nullptr) refused = directive;
    }
    // If no version of a library fits, upstream probably numbers it differently than its package
    // does.
    if (is_library && !has_fit) return;
    // Ignore a refused version that is older than any system's, unless the recipe allows none that
    // fits. Spack declares such old tools, but picks them only if it has to.
    if (refused != nullptr &&
        (!allows_a_fit || compare(numbers_of(refused->version.text()), numbers_of(oldest)) >= 0))
      return keep(
          allows_a_fit || is_library ? Misfit::AllowsARefusedOne : Misfit::AllowsNoneThatFits, want,
          line, refused->version.text());

    const std::optional<Version> below = floor != nullptr ? just_below(*floor) : std::nullopt;
    if (floor == nullptr ||
        (refused == nullptr && (!below || allowance.allows(*below) != Truth::Yes)))
      return;
    Numbers series = floor->numbers;
    series.resize(2);
    const Numbers stated = numbers_of(written);
    if (!oldest.empty() && !stated.empty() && compare(stated, series) < 0)
      return keep(Misfit::AllowsARefusedOne, want, line, written);
    if (!oldest.empty() && compare(numbers_of(oldest), floor->numbers) < 0 &&
        allowance.allows(*Version::parse(oldest)) == Truth::Yes)
      return keep(Misfit::AllowsARefusedOne, want, line, oldest);
    if (compare(numbers_of(tool.oldest_at_all), floor->numbers) < 0)
      keep(Misfit::LacksTheFloor, want, line, "");
  }

  /// Reports an upper bound in the recipe that upstream does not have. Only Python projects state
  /// their upper bounds. Elsewhere, a bound is something that a maintainer has found out.
  void find_cap(const Want& want, const Lines& lines, const Releases& releases) {
    const Need& need = want.need;
    if (!need.bounds.is_exact || need.types == kBuild ||
        (need.kind != Need::Kind::PythonModule &&
         (need.name != "python" || want.configuration.build_system() != "python_pip")))
      return;
    const auto newest = std::ranges::find_if(releases, [&](const auto& each) {
      return !each.first->is_set("deprecated") &&
             std::ranges::all_of(want.metadata->needs, [&](const Need& other) {
               return to_lower(other.name) != to_lower(need.name) ||
                      other.bounds.allows(each.second);
             });
    });
    if (newest == releases.end()) return;
    const Version& version = newest->first->version;
    for (const DependencyDirective* line : lines) {
      const auto& ranges = line->spec.spec()->versions.ranges();
      if (!ranges.empty() && ranges.back().high <= version.key() &&
          !asks_beside_versions(line->when) &&
          is_carried_over(inspection_.recipe, *line, inspection_.version.version))
        return keep(Misfit::KeepsACap, want, line, version.text());
    }
  }

  const Inspection& inspection_;
  /// The comparisons made so far. Most configurations lead to the same one, which is then not
  /// repeated.
  std::set<std::tuple<std::string, std::string_view, std::uint8_t,
                      std::vector<std::pair<const Spec*, Truth>>>>
      seen_;
};

}  // namespace

Releases releases_of(const PackageFacts& package, Numbering numbering) {
  Releases releases;
  for (const VersionDirective* each : package.ordered_versions) {
    const std::string& text = each->version.text();
    std::optional<Release> release = Release::parse(text, numbering);
    if (release && !release->is_prerelease() && is_digit(text.back()) &&
        (each->hosts & kDefaultHost) != 0)
      releases.emplace_back(each, std::move(*release));
  }
  return releases;
}

bool is_only_for_wheels(const Want& want) {
  const Need& need = want.need;
  return need.kind == Need::Kind::PythonModule && need.types == kBuild &&
         (want.package == "py-numpy" || need.bounds.text.starts_with("==")) &&
         std::ranges::any_of(want.metadata->needs, [&](const Need& other) {
           return normal_name(other.name) == normal_name(need.name) && (other.types & kRun) != 0 &&
                  other.extra.empty();
         });
}

bool is_often_external(std::string_view package) { return !system_tool(package).package.empty(); }

Allowance::Allowance(const Inspection& inspection, const Configuration& configuration,
                     std::string_view package)
    : configuration_(configuration) {
  const Recipe& recipe = inspection.recipe;
  const auto add_requests = [&](const DependencyDirective& line, Truth applies) {
    line.spec.spec()->for_each_node([&](const Spec& node) {
      if (node.name == package && applies != Truth::No) requests_.emplace_back(&node, applies);
    });
  };
  for (const DependencyDirective* line : recipe.dependencies) {
    if (names(line->spec, package) && line->types != kTest &&
        (line->hosts & configuration.hosts()) != 0)
      add_requests(*line, configuration.meets(line->when));
  }
  if (!recipe.may_depend_on(package)) {
    Walk walk = walk_below(inspection.index, lines_in(inspection, configuration), kRun);
    while (const Walk::Stop* stop = walk.step()) {
      if (stop->package == nullptr) continue;
      for (const DependencyDirective* line : stop->package->dependencies_on(package))
        add_requests(*line, Truth::Maybe);
    }
  }
  const auto names_it = [&](const SpecText& text) { return names(text, package); };
  for (const ConflictDirective* line : recipe.conflicts) {
    if ((names_it(line->spec) || std::ranges::any_of(line->when.parts, names_it)) &&
        configuration.applies(*line) != Truth::No)
      conflicts_.push_back(line);
  }
  for (const RequirementDirective* line : recipe.requirements) {
    if (std::ranges::any_of(line->alternatives, names_it) &&
        configuration.applies(*line) != Truth::No)
      requirements_.push_back(line);
  }
  configuration_.dependency.first = package;
}

Truth Allowance::allows(const Version& version) {
  configuration_.dependency.second = &version;
  Truth is_ruled_out = Truth::No;
  for (const auto& [request, applies] : requests_) {
    if (!request->versions.contains(version)) is_ruled_out = either(is_ruled_out, applies);
  }
  for (const ConflictDirective* line : conflicts_)
    is_ruled_out =
        either(is_ruled_out, both(configuration_.applies(*line), configuration_.meets(line->spec)));
  for (const RequirementDirective* line : requirements_) {
    Truth is_met = Truth::No;
    for (const SpecText& each : line->alternatives)
      is_met = either(is_met, configuration_.meets(each));
    is_ruled_out = either(is_ruled_out, both(configuration_.applies(*line), opposite(is_met)));
  }
  return opposite(is_ruled_out);
}

std::optional<std::vector<std::pair<const Spec*, Truth>>> Allowance::basis() const {
  return conflicts_.empty() && requirements_.empty() ? std::optional(requests_) : std::nullopt;
}

std::vector<RangeVerdict> compare_ranges(const Inspection& inspection) {
  RangeComparison comparison(inspection);
  if (!inspection.recipe.knows(kConflicts)) return {};
  for_each_want(
      inspection, [](const Need& need) { return need.kind != Need::Kind::Language; },
      [&](const Want& want) { comparison.add(want); });
  return std::move(comparison.verdicts);
}

}  // namespace spacklint::upstream
