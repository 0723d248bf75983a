#include <set>
#include <span>

#include "lint/facts/condition.h"
#include "rules/rule.h"
#include "rules/support/pins.h"

namespace spacklint::rules::gap_in_pins {
namespace {

/// A declared release, and what the directives on one dependency say of it.
struct Release {
  const VersionDirective* declared = nullptr;
  VersionKey key;
  /// One of the recipe's own directives that constrains the dependency's version at this release,
  /// or null.
  const Pin* pin = nullptr;
  bool has_dependency = false;
  bool has_constraint = false;
};

/// The recipe's numbered releases, lowest first. Only `declared` and `key` are filled in.
std::vector<Release> releases_of(const Recipe& recipe) {
  std::vector<Release> releases;
  releases.reserve(recipe.versions.size());
  for (const VersionDirective* declared : recipe.versions) {
    const Version& version = declared->version;
    if (!version.is_branch_like() && !version.is_git() && !version.is_prerelease() &&
        is_digit(version.text()[0]))
      releases.push_back({declared, version.key()});
  }
  std::ranges::stable_sort(releases, {}, &Release::key);
  return releases;
}

std::vector<Release> with_pins(const Recipe& recipe, std::vector<Release> releases,
                               const std::vector<Pin>& pins) {
  for (const Pin& pin : pins) {
    const bool constrains = pin.asked().is_constrained();
    for (const VersionRange& range : pin.when.ranges()) {
      for (auto release = std::ranges::lower_bound(releases, range.low, {}, &Release::key);
           release != releases.end() && release->key < range.high; ++release) {
        release->has_dependency = true;
        release->has_constraint |= constrains;
        if (release->pin == nullptr && constrains && recipe.owns(*pin.directive))
          release->pin = &pin;
      }
    }
  }
  return releases;
}

/// Whether the release asks for the dependency's release of the same number.
bool is_in_step(const Release& release) {
  return release.pin != nullptr && release.pin->asked().ranges() == release.pin->when.ranges();
}

/// Whether the pin's condition names single versions or series, as `when="@1.2"` does, and no
/// range.
bool is_for_one_series(const Pin& pin) {
  return pin.ends() && !contains(pin.directive->when.to_string(), ":");
}

/// Whether the last of `releases` are pinned as in a table, with one `depends_on` for each series
/// of versions, in at least three rows.
bool ends_a_table(std::span<const Release> releases) {
  constexpr std::size_t kLeastRows = 3;
  std::vector<const Pin*> rows;
  for (auto each = releases.rbegin(); each != releases.rend() && rows.size() < kLeastRows; ++each) {
    if (each->pin == nullptr) return false;
    if (!contains(rows, each->pin)) rows.push_back(each->pin);
    // The oldest of the rows may have a range that covers all earlier releases.
    if (rows.size() < kLeastRows && !is_for_one_series(*each->pin)) return false;
  }
  return rows.size() == kLeastRows;
}

/// Whether a dependency's pins end at the version `last` by oversight, and not because the
/// dependency was dropped. That is assumed if no `depends_on` starts at a later release. With
/// `is_surer`, it is enough that no new dependency starts at one.
bool is_overlooked(const Recipe& recipe, const Version& last, bool is_surer) {
  const auto starts_late = [&](const DependencyDirective* each) {
    return std::ranges::any_of(each->when.parts, [&](const SpecText& part) {
      return part.spec() != nullptr && !part.spec()->versions.matches_nothing() &&
             part.spec()->versions.ranges().front().low > last.key() &&
             std::ranges::any_of(recipe.versions, [&](const VersionDirective* declared) {
               return !declared->version.is_branch_like() &&
                      part.spec()->versions.contains(declared->version);
             });
    });
  };
  std::set<std::string_view> early;
  std::set<std::string_view> late;
  for (const DependencyDirective* each : recipe.dependencies)
    (starts_late(each) ? late : early).insert(each->name());
  return late.empty() || (is_surer && std::ranges::includes(early, late));
}

/// Whether a gap of `width` releases between two pins looks like a mistake. A wider gap between two
/// ranges does not, since the dependency may have been dropped and later brought back.
bool is_slip(const Pin& below, const Pin& above, std::ptrdiff_t width) {
  if (below.asked().ranges() == above.asked().ranges()) return false;

  return width == 1 || is_for_one_series(below) || is_for_one_series(above);
}

void report(LinkSubject& subject, std::string_view name, const Release& missed, const Pin& below,
            const Pin& shown) {
  const std::string_view version = missed.declared->name->value;
  Finding& finding = subject.report(
      shown.directive->site,
      fmt::format("version {} has no {} {}, though other versions pin that package", version,
                  missed.has_dependency ? "constraint on" : "dependency on", name),
      "add a pin for this version, or widen a condition");
  finding.identity =
      fmt::format("the pins on {} leave out version {}, which so has {}", name, version,
                  missed.has_dependency ? "no constraint on it" : "no such dependency");
  const SpecText& asked = below.directive->spec;
  // If a loop makes the pins, the pinned version is written in the loop's list, which is then shown
  // as a related place.
  const Place pinned = asked.text->locate(asked.spec()->version_span);
  if (!shown.directive->site.span.contains(pinned.span))
    relate(finding, pinned, "the pin for the version before it");
  relate(finding, missed.declared->site, "the version");
  for (const DependencyDirective* line : subject.recipe.dependencies_on(name)) {
    const VersionList versions = versions_where(line->when);
    if (subject.recipe.owns(*line) && !versions.matches_nothing() &&
        !subject.recipe.has_version_in(versions) &&
        versions.ranges()[0].low > below.when.ranges()[0].low)
      relate(finding, line->site, "this pin is for no declared version");
  }
}

void check_dependency(LinkSubject& subject, std::string_view name,
                      const std::vector<Release>& releases) {
  for (auto missed = releases.begin(); missed != releases.end(); ++missed) {
    if (missed == releases.begin() || missed->has_constraint || missed[-1].pin == nullptr) continue;
    const Release& below = missed[-1];
    const auto above = std::find_if(missed, releases.end(),
                                    [](const Release& each) { return each.has_constraint; });
    const bool follows_in_step =
        is_in_step(below) && std::ranges::count_if(releases, is_in_step) > 1 &&
        subject.view.declares_version_in(name, VersionRange::exactly(missed->declared->version));
    if (above == releases.end()) {
      if ((follows_in_step || ends_a_table(std::span(releases.begin(), missed))) &&
          is_overlooked(subject.recipe, below.declared->version,
                        above - missed == 1 || !is_in_step(below)))
        report(subject, name, *missed, *below.pin, *below.pin);
    } else if (above->pin != nullptr && above->pin->options_follow_from(*below.pin) &&
               (follows_in_step ||
                (!missed->has_dependency && is_slip(*below.pin, *above->pin, above - missed)))) {
      report(subject, name, *missed, *below.pin, *above->pin);
    }
  }
}

void check(LinkSubject& subject) {
  const auto& pinned = subject.shared<Pins>().by_dependency;
  if (!subject.recipe.knows(kDependencies) || pinned.empty()) return;
  const std::vector<Release> releases = releases_of(subject.recipe);
  for (const auto& [name, pins] : pinned)
    check_dependency(subject, name, with_pins(subject.recipe, releases, pins));
}

}  // namespace

extern const Rule rule = {{.name = "gap-in-pins",
                           .topic = "logic",
                           .severity = Severity::Warning,
                           .summary = "A version that a series of pins on a dependency leaves out",
                           .explanation = R"(
A pin is a `depends_on` that limits the dependency's version. A version is reported if it has no
pin on a dependency, although the versions before and after it have one. Where the recipe pins the
dependency to its own version, as a loop over a suite's releases does, a release is also reported
if both packages declare it and the pins leave it out. A gap of several releases between two ranges
is taken as a dependency that was dropped and came back.)",
                           .wrong = R"(
git = "https://demo.test/demo.git"
version("3.0", tag="v3.0", commit="3f1c0e7a9b5d2c4e6f8a0b1c3d5e7f9a2b4c6d8e")
version("2.5", tag="v2.5", commit="9b7d5f3a1c0e2d4f6b8a0c2e4d6f8b1a3c5e7d9f")
version("2.4", tag="v2.4", commit="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d")
depends_on("zlib@1.3:", when="@3:")
depends_on("zlib@1.2", when="@:2.4"))",
                           .right = R"(
git = "https://demo.test/demo.git"
version("3.0", tag="v3.0", commit="3f1c0e7a9b5d2c4e6f8a0b1c3d5e7f9a2b4c6d8e")
version("2.5", tag="v2.5", commit="9b7d5f3a1c0e2d4f6b8a0c2e4d6f8b1a3c5e7d9f")
version("2.4", tag="v2.4", commit="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d")
depends_on("zlib@1.3:", when="@3:")
depends_on("zlib@1.2", when="@:2"))"},
                          check};

}  // namespace spacklint::rules::gap_in_pins
