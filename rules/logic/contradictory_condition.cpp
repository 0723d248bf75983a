#include "rules/rule.h"
#include "rules/support/clashes.h"

namespace spacklint::rules::contradictory_condition {
namespace {

using Condition = Questions::Condition;
using logic::Answer;

logic::Layers layers_for(const Condition& condition) {
  return logic::kDefinitions | (condition.dependencies.empty() ? 0U : logic::kDependsOn + 0U);
}

/// A clash between two `depends_on` is not the condition's fault.
bool blames_the_condition(const Questions& questions, const Condition& condition,
                          const std::vector<int>& core) {
  auto named = condition.dependencies;
  return !any_of(core, [&](int number) {
    const logic::Cause& cause = questions.cause(number);
    return cause.layer == logic::kDependsOn &&
           named.erase(static_cast<const DependencyDirective*>(cause.directive)->name()) == 0;
  });
}

std::string reason(const Questions& questions, const Condition& condition,
                   const std::vector<int>& core) {
  for (const int number : core) {
    const logic::Cause& cause = questions.cause(number);
    if (cause.layer == logic::kDependsOn) {
      return fmt::format(
          "the package needs {} there",
          static_cast<const DependencyDirective*>(cause.directive)->spec.text->value);
    }
  }
  for (const int number : core) {
    const logic::Cause& cause = questions.cause(number);
    if (!any_of(cause.directives(), [](const Directive* each) { return each->when.always(); }))
      return fmt::format("the variant '{}' does not exist there, so it is neither on nor off",
                         cause.variant);
  }
  if (!core.empty())
    return fmt::format("the definition of '{}' rules it out", questions.cause(core[0]).variant);
  return condition.before.empty() || condition.before[0] == logic::kTrue
             ? "its parts exclude each other"
             : "the conditions around it, or the tests before it, rule it out";
}

void check(Subject& subject) {
  auto& questions = subject.shared<Questions>();
  for (const auto& [place, ways] : questions.conditions) {
    const auto may_hold = [&](const Condition& way) {
      return way.with_it.size() < 2 ||
             questions.solver.solve(way.with_it, layers_for(way)) != Answer::Impossible;
    };
    if (any_of(ways, may_hold)) continue;
    // What stands under a dead condition is not reported again.
    const auto way = std::find_if(ways.begin(), ways.end(), [&](const Condition& each) {
      return questions.solver.solve(each.before, layers_for(each)) == Answer::Possible;
    });
    if (way == ways.end()) continue;
    auto core = questions.solver.explain(way->with_it, logic::kDefinitions);
    if (!core) core = questions.solver.explain(way->with_it, layers_for(*way));
    // A subclass may define the variants otherwise.
    if (!core || !blames_the_condition(questions, *way, *core) ||
        (!core->empty() &&
         any_of(subject.index.importers(subject.recipe), [&](const Recipe* other) {
           return any_of(*core, [&](int number) {
             const std::string_view variant = questions.cause(number).variant;
             return other->definitions_of(variant).size() >
                    subject.recipe.definitions_of(variant).size();
           });
         }))) {
      continue;
    }
    Finding& finding = subject.report(*way->text, way->site,
                                      fmt::format("'{}' can never hold here", way->text->value),
                                      reason(questions, *way, *core));
    for (const Place& around : way->context) {
      if (!way->site.span.contains(around.span)) relate(finding, around, "together with this");
    }
    for (const int number : *core) relate_cause(finding, questions.cause(number));
  }
}

}  // namespace

extern const Rule rule = {{.name = "contradictory-condition",
                           .topic = "logic",
                           .severity = Severity::Warning,
                           .summary = "A condition that can never hold",
                           .explanation = R"(
A directive's `when`, a conflict, or a test in a method, given the blocks and branches around it and
the definitions of the variants. `^x` is also held against the package's `depends_on("x")`. Any
version counts as possible, declared or not. A line in a loop is reported only if it is dead in every
round.)",
                           .wrong = R"(
def configure_args(self):
    if self.spec.satisfies("@1:"):
        return ["--old"]
    elif self.spec.satisfies("@2:"):
        return ["--new"]
    return [])",
                           .right = R"(
def configure_args(self):
    if self.spec.satisfies("@2:"):
        return ["--new"]
    elif self.spec.satisfies("@1:"):
        return ["--old"]
    return [])"},
                          check};

}  // namespace spacklint::rules::contradictory_condition
