#include "lint/logic/witness_spec.h"
#include "rules/rule.h"
#include "rules/support/clash_report.h"

namespace spacklint::rules::default_conflict {
namespace {

constexpr logic::Layers kOwnLimits = logic::kDefinitions | logic::kLimits;

/// The defaults of the variants that `causes` name.
std::string defaults_named_in(const Recipe& recipe, const std::vector<logic::Cause>& causes) {
  std::string spec;
  for (const std::string_view name : recipe.variant_names()) {
    const auto names_it = [&](const SpecText& text) {
      return text.spec() != nullptr && text.spec()->variant(name) != nullptr;
    };
    const auto is_limited_by = [&](const logic::Cause& cause) {
      const auto is_cause = [&](const Directive* directive) {
        return directive == cause.directive;
      };
      return cause.variant == name || std::ranges::any_of(cause.directive->when.parts, names_it) ||
             std::ranges::any_of(recipe.conflicts,
                                 [&](const auto* d) { return is_cause(d) && names_it(d->spec); }) ||
             std::ranges::any_of(recipe.requirements, [&](const auto* d) {
               return is_cause(d) && std::ranges::any_of(d->alternatives, names_it);
             });
    };
    const Text* value = recipe.definitions_of(name).back()->default_value;
    if (value != nullptr && std::ranges::any_of(causes, is_limited_by))
      spec += " " + variant_text(name, value->value);
  }
  return spec;
}

void check(LinkSubject& subject) {
  auto& questions = subject.questions();
  const VersionDirective* preferred = subject.recipe.preferred_version();
  for (const logic::VersionClass& versions : questions.version_classes) {
    if (!contains(versions.versions, preferred) ||
        questions.solver.solve(versions.literals, kOwnLimits) != logic::Answer::Possible) {
      continue;
    }
    logic::Conjunction goal = questions.defaults;
    goal.append(versions.literals);
    const auto core = questions.solver.explain(goal, kOwnLimits);
    if (!core) continue;
    Clash clash{Clash::Kind::Defaults};
    for (const int number : *core) {
      const logic::Cause& cause = clash.causes.emplace_back(questions.cause(number));
      if (subject.recipe.owns(*cause.directive) &&
          (clash.directive == nullptr || cause.variant.empty()))
        clash.directive = cause.directive;
    }
    if (clash.directive == nullptr) continue;
    clash.witness = witness_spec(preferred, {}) + defaults_named_in(subject.recipe, clash.causes);
    report_clash(subject, clash, fmt::format("the defaults, {}, break this", clash.witness),
                 "the solver will quietly pick other values; change the default");
  }
}

}  // namespace

extern const Rule rule = {{.name = "default-conflict",
                           .topic = "logic",
                           .severity = Severity::Warning,
                           .on_by_default = false,
                           .summary = "The defaults break the package's own constraints",
                           .explanation = R"(
At the preferred version, Spack has to move some variant away from its default. It is off by default
because many recipes do this on purpose, to make the user choose a back end.)",
                           .wrong = R"(
variant("shared", default=False, description="Build shared libraries")
conflicts("~shared", when="@2:"))",
                           .right = R"(
variant("shared", default=True, description="Build shared libraries")
conflicts("~shared", when="@2:"))"},
                          check};

}  // namespace spacklint::rules::default_conflict
