#include "lint/solve/neighbourhood.h"
#include "rules/rule.h"
#include "rules/support/hooks.h"

namespace spacklint::rules::callback_on_multimethod {
namespace {

using Definition = Hooks::Definition;

/// Whether some configuration of the package satisfies `holding`, unless that is null, and
/// satisfies none of `failing`.
bool is_possible(const LinkSubject& subject, const Spec* holding,
                 const std::vector<const Spec*>& failing) {
  solve::Neighbourhood near(subject.recipe, subject.index, solve::Neighbourhood::Depth::Direct);
  solve::Conjunction goal;
  if (holding != nullptr) goal = near.holds(near.root(), *holding);
  for (const Spec* spec : failing)
    goal.push_back(-near.formula.all_of(near.holds(near.root(), *spec)));
  near.finish();
  return near.solve(goal) == solve::Answer::Possible;
}

/// The `@when` conditions of all definitions of the method. The list is empty if a condition is
/// unknown, or if there is a definition without `@when`, which may be inherited.
std::vector<const Spec*> conditions_of(const Recipe& recipe, const Hooks& hooks,
                                       const Definition& member) {
  std::vector<const Spec*> conditions;
  if (member.cls->has_unknown_base || member.cls->find(member.name, member.cls).binding != nullptr)
    return {};
  for (const Definition& other : hooks.definitions()) {
    if (other.cls != member.cls || other.name != member.name) continue;
    const python::Node* when = other.decorator({"when"});
    if (when == nullptr) return {};
    conditions.push_back(
        literal_spec(recipe, decorator_argument(*recipe.syntax, *when, 0, "condition")));
    if (conditions.back() == nullptr) return {};
  }
  return conditions;
}

void check(LinkSubject& subject) {
  const Recipe& recipe = subject.recipe;
  auto& hooks = subject.shared<Hooks>();
  for (const Definition& member : hooks.definitions()) {
    const python::Node* callback = callback_decorator(member);
    const python::Node* when = member.decorator({"when"});
    // If `@when` is the outer decorator, Spack registers the plain function as the callback.
    // `ignored-condition` reports that case.
    if (callback == nullptr || when == nullptr || when < callback) continue;
    const python::Node* limit = decorator_argument(*recipe.syntax, *callback, 1, "when");
    const Spec* holding = literal_spec(recipe, limit);
    const auto conditions = conditions_of(recipe, hooks, member);
    if ((limit != nullptr && holding == nullptr) || conditions.empty() ||
        !is_possible(subject, holding, conditions))
      continue;
    hooks.report(
        recipe.syntax->place(*when), [&](const Dispatch& dispatch) -> std::optional<Hooks::Fault> {
          // If Spack has a hook of this name, its standard method is the default where no `@when`
          // holds.
          if (dispatch.hook(*member.cls, member.name) && !member.name.starts_with("test_"))
            return std::nullopt;
          return {{fmt::format("the callback {} also runs where no @when holds, and then raises "
                               "NoSuchMethodError",
                               member.name),
                   fmt::format("give the condition to {} as when=",
                               decorator_name(*recipe.file, *callback))}};
        });
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "callback-on-multimethod",
     .topic = "hooks",
     .summary = "A callback under `@when` that has no definition for other builds",
     .explanation = R"(
`@when` chooses among definitions, and does not keep the callback from running. The build fails in any
configuration that no definition covers.)",
     .wrong = R"(
@run_after("install")
@when("@2:")
def install_examples(self):
    install_tree("examples", self.prefix.share))",
     .right = R"(
@run_after("install", when="@2:")
def install_examples(self):
    install_tree("examples", self.prefix.share))"},
    check};

}  // namespace spacklint::rules::callback_on_multimethod
