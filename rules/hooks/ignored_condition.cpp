#include "lint/python/nodes.h"
#include "rules/rule.h"
#include "rules/support/hooks.h"

namespace spacklint::rules::ignored_condition {
namespace {

using python::Kind;
using python::Node;

bool is_when_block(const python::SyntaxTree& tree, const Node& statement) {
  return statement.kind == Kind::With &&
         std::ranges::any_of(statement.children(),
                             [&](const Node& item) { return callee_name(tree, item) == "when"; });
}

void check_when_block(Subject& subject, const python::Class& cls, const Node& block) {
  auto& hooks = subject.shared<Hooks>();
  for (const ClassMember& member : members_in(*subject.recipe.syntax, block)) {
    const Node* callback = callback_decorator(member);
    if (member.decorator({"when"}) != nullptr ||
        (callback != nullptr &&
         decorator_argument(*subject.recipe.syntax, *callback, 1, "when") != nullptr))
      continue;
    Finding* finding =
        hooks.report(member.place, [&](const Dispatch& dispatch) -> std::optional<Hooks::Fault> {
          if (callback == nullptr && !dispatch.hook(cls, member.name)) return std::nullopt;
          return {{fmt::format("`with when` governs only directives, so {} holds in every build",
                               member.name),
                   callback != nullptr  ? "give the condition to the decorator as when="
                   : member.is_method() ? "put @when on the method"
                                        : "make it a property that tests self.spec"}};
        });
    const auto later = std::ranges::find_if(hooks.definitions(), [&](const auto& other) {
      return other.cls == &cls && other.name == member.name && !other.is_decorated &&
             member.place.span < other.place.span;
    });
    if (finding == nullptr || callback != nullptr || later == hooks.definitions().end()) continue;
    // The identity keeps the other wording, so that baselines still match.
    finding->message = replace_all(finding->message, "in every build", "in no build");
    relate(*finding, later->place, "this always replaces it");
  }
}

void check(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  auto& hooks = subject.shared<Hooks>();
  for (const Hooks::Definition& member : hooks.definitions()) {
    const Node* callback = callback_decorator(member);
    const Node* condition = member.decorator({"when", "on_package_attributes"});
    if (callback == nullptr || condition == nullptr || callback < condition) continue;
    const bool is_when = decorator_name(tree.file(), *condition) == "when";
    if (is_when && decorator_argument(tree, *callback, 1, "when") != nullptr) continue;
    subject.report(
        tree.place(*condition),
        fmt::format("the callback {} is registered without this condition, and always runs",
                    member.name),
        fmt::format(fmt::runtime(is_when ? "give the condition to {} as when=" : "put @{} first"),
                    decorator_name(tree.file(), *callback)));
  }
  for (const Node& statement : tree.nodes_of(Kind::Expression)) {
    if (statement[0].kind == Kind::Call && tree.text(statement[0][0]) == "when")
      subject.report(tree.place(statement), "this condition guards nothing",
                     "put `with` before it, and indent the directives that it is for");
  }
  if (tree.nodes_of(Kind::With).empty()) return;
  for (const python::Class* cls : hooks.classes()) {
    cls->node.walk([&](const Node& node) {
      if (is_when_block(tree, node)) {
        check_when_block(subject, *cls, node.back());
        if (node.back().size() == 1 && node.back()[0].kind == Kind::Pass)
          subject.report(tree.place(node[0]), "this block guards nothing", "remove it").severity =
              Severity::Note;
      }
      return node.kind != Kind::Function && node.kind != Kind::Expression;
    });
  }
}

}  // namespace

extern const Rule rule = {{.name = "ignored-condition",
                           .topic = "hooks",
                           .severity = Severity::Warning,
                           .summary = "A condition on a hook or a callback that has no effect",
                           .explanation = R"(
`@run_before` and `@run_after` register the function below them, so a `@when` or an
`@on_package_attributes` above them is lost. A `with when(...)` block has no effect on the methods
and attributes in it. A block that holds only `pass` gets a note.)",
                           .wrong = R"(
@on_package_attributes(run_tests=True)
@run_after("build")
def check_build(self):
    make("selftest"))",
                           .right = R"(
@run_after("build")
@on_package_attributes(run_tests=True)
def check_build(self):
    make("selftest"))"},
                          check};

}  // namespace spacklint::rules::ignored_condition
