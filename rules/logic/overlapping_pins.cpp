#include "rules/rule.h"
#include "rules/support/pins.h"

namespace spacklint::rules::overlapping_pins {
namespace {

const VersionKey& start_of(const Pin& pin) { return pin.when.ranges().front().low; }
const VersionKey& cap_of(const Pin& pin) { return pin.asked().ranges().back().high; }

/// The highest declared version that both conditions hold; null if there is none.
const VersionDirective* shared_version(const Recipe& recipe, const Pin& first, const Pin& second) {
  const VersionDirective* highest = nullptr;
  for (const VersionDirective* each : recipe.versions) {
    if (first.when.contains(each->version) && second.when.contains(each->version) &&
        (highest == nullptr || each->version > highest->version))
      highest = each;
  }
  return highest;
}

/// Whether `later` tries to raise the upper bound of `earlier` for newer versions of the package,
/// but has no effect because `earlier` still applies to them.
bool is_overruled(const Pin& later, const Pin& earlier) {
  // A range with no upper bound may be there only for its higher lower bound.
  const bool is_about_cap = later.has_upper_bound() || earlier.asked().satisfies(later.asked());
  // Ranges that exclude each other are reported by `conflicting-dependencies`, and not here.
  return is_about_cap && cap_of(later) > cap_of(earlier) &&
         later.asked().intersects(earlier.asked()) && later.when.satisfies(earlier.when) &&
         earlier.options_follow_from(later);
}

void check(Subject& subject) {
  for (const auto& [name, pins] : subject.shared<Pins>().by_dependency) {
    if (std::ranges::none_of(pins, &Pin::has_upper_bound)) continue;
    SmallVector<const Pin*, 32> sorted;
    for (const Pin& pin : pins) {
      if (pin.directive->certain && subject.recipe.owns(*pin.directive) &&
          pin.asked().is_constrained())
        sorted.push_back(&pin);
    }
    const auto start = [](const Pin* pin) -> const VersionKey& { return start_of(*pin); };
    std::ranges::sort(sorted, {}, [](const Pin* pin) { return std::pair(start_of(*pin), pin); });
    for (const Pin* earlier : sorted) {
      if (!earlier->has_upper_bound()) continue;
      // A line with only an upper bound, from the package's first version on, records a known
      // breakage. It is meant to overrule the other lines.
      if (earlier->asked().ranges().front().low == VersionKey() &&
          start_of(*earlier) == VersionKey())
        continue;
      for (auto later = std::ranges::upper_bound(sorted, start_of(*earlier), {}, start);
           later != sorted.end() && start_of(**later) < earlier->when.ranges().back().high;
           ++later) {
        const VersionDirective* version = is_overruled(**later, *earlier)
                                              ? shared_version(subject.recipe, *earlier, **later)
                                              : nullptr;
        if (version == nullptr) continue;
        const Text& asked = *earlier->directive->spec.text;
        Finding& finding = subject.report(
            earlier->directive->site,
            fmt::format("{} still holds at @{}, and overrules the wider {}", asked.value,
                        version->name->value, (*later)->directive->spec.text->value),
            "end this condition where the next begins");

        finding.identity = asked.value;
        relate(finding, (*later)->directive->site, "the wider range");
        break;
      }
    }
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "overlapping-pins",
     .topic = "logic",
     .severity = Severity::Warning,
     .summary = "An old upper bound on a dependency that overrules a newer one",
     .explanation = R"(
All `depends_on` whose conditions hold apply together, so a later range does not replace an earlier
one. A plain upper bound that is given for all versions counts as deliberate, and is not reported.
Nor is a later range that has no upper bound and raises the lower bound.)",
     .wrong = R"(
depends_on("python@3.7:3.11", when="@1:")
depends_on("python@3.8:3.12", when="@2:"))",
     .right = R"(
depends_on("python@3.7:3.11", when="@1")
depends_on("python@3.8:3.12", when="@2:"))"},
    check};

}  // namespace spacklint::rules::overlapping_pins
