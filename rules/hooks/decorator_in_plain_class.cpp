#include "lint/methods/standard_classes.h"
#include "rules/rule.h"
#include "rules/support/hooks.h"

namespace spacklint::rules::decorator_in_plain_class {
namespace {

/// Whether the class may have a metaclass other than `unhelpful`.
bool may_have_metaclass(const python::Class& cls, std::string_view unhelpful) {
  return cls.has_unknown_base || std::ranges::any_of(cls.order, [&](const python::Class* above) {
           return is_standard(*above) ||
                  std::ranges::any_of(above->node.children(), [&](const python::Node& argument) {
                    return argument.kind == python::Kind::Keyword &&
                           !above->scope.tree->text(argument).ends_with(unhelpful);
                  });
         });
}

bool collects_callbacks(const python::Class& cls) {
  return may_have_metaclass(cls, "MultiMethodMeta");
}

/// Whether the callbacks of `mixin`, which lacks Spack's metaclass, still reach exactly the classes
/// that derive from it. Spack gives such callbacks to the next class that is defined with its
/// metaclass, and so also to that class's subclasses.
bool works_by_luck(const Hooks& hooks, const python::Class& mixin) {
  const python::Class* taker = nullptr;
  for (const python::Class* cls : hooks.classes()) {
    if (cls->node.span.begin > mixin.node.span.begin && collects_callbacks(*cls) &&
        (taker == nullptr || cls->node.span.begin < taker->node.span.begin))
      taker = cls;
  }
  return taker != nullptr && std::ranges::all_of(hooks.classes(), [&](const python::Class* cls) {
           return !collects_callbacks(*cls) ||
                  contains(cls->order, &mixin) == contains(cls->order, taker);
         });
}

void check(Subject& subject) {
  const auto& hooks = subject.shared<Hooks>();
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  const auto help = [&](const python::Class& cls) {
    if (contains(subject.recipe.evaluated->any().order, &cls))
      return fmt::format("derive {} from PackageBase", cls.name());
    return fmt::format(
        fmt::runtime(subject.is_current() ? "derive {} from BaseBuilder"
                                          : "give {} metaclass=spack.builder.BuilderMeta"),
        cls.name());
  };
  for (const Hooks::Definition& member : hooks.definitions()) {
    const python::Node* when = member.decorator({"when"});
    if (when != nullptr && !may_have_metaclass(*member.cls, "PhaseCallbacksMeta")) {
      subject.report(
          tree.place(*when),
          fmt::format("@when needs Spack's metaclass, which {} lacks", member.cls->name()),
          help(*member.cls));
    }
    const python::Node* callback = callback_decorator(member);
    if (callback != nullptr && !collects_callbacks(*member.cls) &&
        !works_by_luck(hooks, *member.cls)) {
      subject.report(tree.place(*callback),
                     fmt::format("{} lacks Spack's metaclass, so the callback {} goes to whichever "
                                 "package or builder is defined next",
                                 member.cls->name(), member.name),
                     help(*member.cls));
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "decorator-in-plain-class",
                           .topic = "hooks",
                           .summary = "`@when` or a callback in a mixin without Spack's metaclass",
                           .explanation = R"(
In such a class, `@when` stops the recipe from loading. A callback is not inherited, and goes
instead to the next package or builder class that Python defines. The callback is not reported if
that class happens to be the mixin's only user.)"},
                          check};

}  // namespace spacklint::rules::decorator_in_plain_class
