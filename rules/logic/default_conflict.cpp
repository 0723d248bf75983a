#include "lint/logic/witness_spec.h"
#include "rules/rule.h"
#include "rules/support/clash_report.h"

namespace spacklint::rules::default_conflict {
namespace {

constexpr solve::Layers kOwnLayers = solve::kDefinitions | solve::kOwnConstraints;

/// For each variant that `causes` name, returns its last definition, if that has a default.
std::vector<const VariantDirective*> defaults_named_in(const Recipe& recipe,
                                                       const std::vector<solve::Cause>& causes) {
  std::vector<const VariantDirective*> named;
  for (const std::string_view name : recipe.variant_names()) {
    const auto names_it = [&](const SpecText& text) {
      return text.spec() != nullptr && text.spec()->variant(name) != nullptr;
    };
    const auto is_limited_by = [&](const solve::Cause& cause) {
      const auto is_cause = [&](const Directive* directive) {
        return directive == cause.directive;
      };
      return cause.variant() == name ||
             std::ranges::any_of(cause.directive->when.parts, names_it) ||
             std::ranges::any_of(recipe.conflicts,
                                 [&](const auto* d) { return is_cause(d) && names_it(d->spec); }) ||
             std::ranges::any_of(recipe.requirements, [&](const auto* d) {
               return is_cause(d) && std::ranges::any_of(d->alternatives, names_it);
             });
    };
    const VariantDirective* last = recipe.definitions_of(name).back();
    if (last->default_value != nullptr && std::ranges::any_of(causes, is_limited_by))
      named.push_back(last);
  }
  return named;
}

void check(LinkSubject& subject) {
  auto& questions = subject.questions();
  const VersionDirective* preferred = subject.recipe.preferred_version();
  for (const solve::VersionClass& versions : questions.version_classes) {
    if (!contains(versions.versions, preferred) ||
        questions.near.solve(versions.literals, kOwnLayers) != solve::Answer::Possible) {
      continue;
    }
    solve::Conjunction goal = questions.defaults;
    goal.append(versions.literals);
    const auto core = questions.near.explain(goal, kOwnLayers);
    if (!core) continue;
    Clash clash{Clash::Kind::Defaults};
    for (const int number : *core) {
      const solve::Cause& cause = clash.causes.emplace_back(questions.cause(number));
      if (subject.recipe.owns(*cause.directive) &&
          (clash.directive == nullptr || cause.variant().empty()))
        clash.directive = cause.directive;
    }
    if (clash.directive == nullptr) continue;
    const auto named = defaults_named_in(subject.recipe, clash.causes);
    clash.witness = witness_spec(preferred, {});
    for (const VariantDirective* variant : named)
      clash.witness += " " + variant_text(variant->name->value, variant->default_value->value);
    Finding& finding =
        report_clash(subject, clash, fmt::format("the defaults, {}, break this", clash.witness),
                     "the solver will quietly pick other values; change the default");
    for (const VariantDirective* variant : named)
      relate_cause(finding,
                   {solve::Cause::Kind::Variant, &questions.near.root().package, variant,
                    variant->name->value},
                   clash.directive);
  }
}

}  // namespace

extern const Rule rule = {{.name = "default-conflict",
                           .topic = "logic",
                           .severity = Severity::Warning,
                           .on_by_default = false,
                           .summary = "The defaults break the package's own constraints",
                           .explanation = R"(
At the preferred version, the variants' defaults break a constraint, so Spack has to move some
variant away from its default. The rule is off by default because many recipes do this on purpose,
to make the user choose a back end.)",
                           .wrong = R"(
variant("shared", default=False, description="Build shared libraries")
conflicts("~shared", when="@2:"))",
                           .right = R"(
variant("shared", default=True, description="Build shared libraries")
conflicts("~shared", when="@2:"))"},
                          check};

}  // namespace spacklint::rules::default_conflict
