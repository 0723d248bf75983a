#include "lint/logic/clashes.h"

#include <algorithm>

#include "lint/base/strings.h"
#include "lint/facts/condition.h"
#include "lint/logic/witness_spec.h"

namespace spacklint {
namespace {

using solve::Answer;
using solve::Cause;
using solve::Conjunction;
using Need = solve::Neighbourhood::Line;

constexpr solve::Layers kOwnLayers = solve::kDefinitions | solve::kOwnConstraints;
constexpr int kMostCausesOfOneGoal = 8;

Conjunction both(Conjunction first, const Conjunction& second) {
  first.append(second);
  return first;
}

/// Whether the condition names a dependency with `^`, or cannot be parsed. A `depends_on` under
/// such a condition is meant to restrict that dependency, so it is no mistake if some case is
/// impossible.
bool is_about_dependencies(const When& when) {
  return std::ranges::any_of(when.parts, [](const SpecText& part) {
    return part.spec() == nullptr ||
           std::ranges::any_of(part.spec()->dependencies,
                               [](const Spec& below) { return !below.direct; });
  });
}

/// Whether the cause says no more than that a variant takes one value at a time.
bool is_plain_variant(const Cause& cause) {
  return !cause.variant().empty() &&
         !std::ranges::any_of(cause.package->outline->definitions_of(cause.variant()),
                              [](const VariantDirective* variant) {
                                return !variant->when.always() ||
                                       std::ranges::any_of(variant->values, [](const auto& value) {
                                         return !value.when.always();
                                       });
                              });
}

class ClashFinder {
 public:
  ClashFinder(const Recipe& recipe, Questions& questions, std::vector<Clash>& found)
      : recipe_(recipe), questions_(questions), found_(found) {}

  void find_all() {
    if (questions_.near.formula.causes().empty()) return;
    for (const solve::VersionClass& versions : questions_.version_classes) check_version(versions);
    if (live_classes_.empty()) return;
    check_choices();
    check_needs();
  }

 private:
  /// A combination of version and options that the recipe offers, and that the solver is asked
  /// about.
  struct Goal {
    Conjunction literals;
    std::string witness;
    /// The kind of clash to report if no `depends_on` is to blame.
    Clash::Kind kind = Clash::Kind::Version;
    /// The directive at which to report a clash for which no `depends_on` is to blame. If it is
    /// null, such a clash is not reported.
    const Directive* declaration = nullptr;
    bool is_optional = false;
  };

  bool is_impossible(const Conjunction& goal, solve::Layers layers) {
    return questions_.near.solve(goal, layers) == Answer::Impossible;
  }

  void check_version(const solve::VersionClass& versions) {
    if (!is_impossible(versions.literals, solve::kEveryLayer)) {
      live_classes_.push_back(&versions);
      return;
    }
    const VersionDirective* version = versions.versions[0];
    explain({versions.literals, witness_spec(version, {}), Clash::Kind::Version, version});
  }

  void check_choices() {
    // A value counts as impossible only if no version allows it. For each `variant()` call, this
    // map says whether any of its values other than False is possible.
    std::map<Span, bool> call_has_live_value;
    for (const Questions::Choice& choice : questions_.choices) {
      const bool is_live = !is_impossible({choice.chosen}, solve::kEveryLayer);
      if (choice.value->value != "False") call_has_live_value[choice.variant->call.span] |= is_live;
      if (!is_live) dead_choices_.push_back(&choice);
    }
    for (const Questions::Choice* choice : dead_choices_) {
      const VariantDirective& variant = *choice->variant;
      const auto is_spelled_out = [&](const Text& text) {
        return variant.call.file == text.origin.file &&
               variant.call.span.contains(text.origin.span) && text.literal();
      };
      const bool is_generated =
          !is_spelled_out(*variant.name) ||
          (variant.kind != VariantDirective::Kind::Boolean && !is_spelled_out(*choice->value));
      if (is_generated && call_has_live_value[variant.call.span]) continue;
      explain({{choice->chosen},
               variant_text(variant.name->value, choice->value->value),
               Clash::Kind::Variant,
               &variant});
    }
  }

  /// Checks each optional `depends_on` against each buildable version. A call in a loop is skipped
  /// if some of the directives that it makes are possible.
  void check_needs() {
    std::map<Span, std::vector<const Need*>> calls;
    for (const Need& need : questions_.near.dependency_lines()) {
      const When& when = need.directive->when;
      if (recipe_.owns(*need.directive) && asks_beside_versions(when) &&
          !is_about_dependencies(when))
        calls[need.directive->site.span].push_back(&need);
    }
    std::vector<const Need*> tried;
    for (const auto& [call, needs] : calls) {
      const auto is_live = [&](const Need* need) {
        return !is_impossible(need->applies, solve::kEveryLayer);
      };
      if (needs.size() == 1 || !std::ranges::any_of(needs, is_live)) tried.push_back(needs[0]);
    }
    // The outer loop is over versions, so that consecutive searches can reuse what follows from the
    // version.
    std::multimap<std::size_t, Goal> impossible;
    for (const solve::VersionClass* versions : live_classes_) {
      for (std::size_t i = 0; i < tried.size(); ++i) {
        const When& when = tried[i]->directive->when;
        if (!versions_where(when).contains(versions->versions[0]->version)) continue;
        const Conjunction goal = both(versions->literals, tried[i]->applies);
        if (!is_impossible(goal, solve::kEveryLayer) || is_impossible(goal, kOwnLayers)) continue;
        impossible.emplace(i, Goal{.literals = goal,
                                   .witness = witness_spec(versions->versions[0], when.parts),
                                   .is_optional = true});
      }
    }
    for (const auto& [position, goal] : impossible) explain(goal);
  }

  void explain(const Goal& goal) {
    std::set<int> muted;
    for (int round = 0; round < kMostCausesOfOneGoal; ++round) {
      std::optional<std::vector<int>> core;
      // Try the package's own constraints first and add further layers one by one, because the
      // nearest cause explains best.
      for (const solve::Layers layers : {kOwnLayers, kOwnLayers | solve::kDependsOn,
                                         solve::kEveryLayer - solve::kDeclaredVersions + 0U,
                                         solve::Layers{solve::kEveryLayer}}) {
        if (!core) core = questions_.near.explain(goal.literals, layers, muted);
      }
      if (!core) return;
      Clash clash = classify(goal, *core);
      const bool goes_on = !clash.needs.empty();
      for (const int number : *core) {
        if (goes_on && questions_.cause(number).directive == clash.needs.back())
          muted.insert(number);
      }
      if (clash.directive != nullptr && recipe_.owns(*clash.directive) && !is_deliberate(clash))
        add(std::move(clash));
      if (!goes_on) return;
    }
  }

  Clash classify(const Goal& goal, const std::vector<int>& core) const {
    Clash clash{goal.kind, goal.declaration, {}, {}, goal.witness, goal.is_optional};
    bool is_forbidden = false;
    for (const int number : core) {
      const Cause& cause = clash.causes.emplace_back(questions_.cause(number));
      if (cause.layer == solve::kDependsOn)
        clash.needs.push_back(static_cast<const DependencyDirective*>(cause.directive));
      is_forbidden |= cause.layer == solve::kDependencyConstraints && !is_plain_variant(cause);
    }
    std::sort(clash.needs.begin(), clash.needs.end(), [&](const auto* a, const auto* b) {
      return std::pair(recipe_.owns(*a), a->site.span) < std::pair(recipe_.owns(*b), b->site.span);
    });
    const bool is_on_one_package =
        clash.needs.size() > 1 && !std::ranges::any_of(clash.needs, [&](const auto* need) {
          return need->name() != clash.needs[0]->name();
        });
    if (!clash.needs.empty() && (is_forbidden || is_on_one_package)) {
      clash.kind = is_forbidden ? Clash::Kind::Forbidden : Clash::Kind::Dependencies;
      clash.directive = clash.needs.back();
    }
    return clash;
  }

  /// Whether a single `conflicts` or `requires` of the recipe causes the clash. The author then
  /// meant to rule that case out.
  static bool is_deliberate(const Clash& clash) {
    if (!clash.needs.empty()) return false;
    return std::count_if(clash.causes.begin(), clash.causes.end(), [](const Cause& cause) {
             return cause.layer == solve::kOwnConstraints;
           }) == 1;
  }

  void add(Clash clash) {
    const auto is_among = [](const Cause& cause, const std::vector<Cause>& causes) {
      return std::ranges::any_of(causes, [&](const Cause& other) {
        return cause.directive == nullptr
                   ? other.directive == nullptr
                   : other.directive != nullptr && other.directive->site == cause.directive->site;
      });
    };
    const bool is_known = std::ranges::any_of(found_, [&](const Clash& earlier) {
      return !std::ranges::any_of(
          earlier.causes, [&](const Cause& cause) { return !is_among(cause, clash.causes); });
    });
    if (!is_known) found_.push_back(std::move(clash));
  }

  const Recipe& recipe_;
  Questions& questions_;
  std::vector<Clash>& found_;
  std::vector<const solve::VersionClass*> live_classes_;
  std::vector<const Questions::Choice*> dead_choices_;
};

}  // namespace

std::vector<Clash> find_clashes(const Recipe& recipe, Questions& questions) {
  std::vector<Clash> found;
  ClashFinder(recipe, questions, found).find_all();
  return found;
}

}  // namespace spacklint
