#include "lint/python/nodes.h"
#include "rules/rule.h"
#include "rules/support/hooks.h"

namespace spacklint::rules::redefined_member {
namespace {

using Definition = Hooks::Definition;

const Spec* condition_of(const Recipe& recipe, const Definition& member) {
  const python::Node* when = member.decorator({"when"});
  if (when == nullptr) return nullptr;
  return literal_spec(recipe, decorator_argument(*recipe.syntax, *when, 0, "condition"));
}

/// Whether the class's body reads the member after `earlier`, before `later` replaces it.
bool is_read_between(const python::SyntaxTree& tree, const Definition& earlier,
                     const Definition& later) {
  const std::uint32_t end = later.is_method() ? later.node->span.begin : later.node->span.end;
  bool is_read = false;
  earlier.cls->node.walk([&](const python::Node& node) {
    is_read = is_read || (node.kind == python::Kind::Name && node.span != later.place.span &&
                          Span{earlier.node->span.end, end}.contains(node.span) &&
                          tree.text(node) == earlier.name);
    return node.kind != python::Kind::Function;
  });
  return is_read;
}

/// Whether two pieces of code are the same, but for layout, comments and quotes.
bool say_the_same(const python::SyntaxTree& tree, const python::Node& first,
                  const python::Node& second) {
  const python::Node& a = first.bare();
  const python::Node& b = second.bare();
  if (a.kind != b.kind || a.size() != b.size()) return false;
  if (a.kind == python::Kind::String) return content_of(tree, a) == content_of(tree, b);
  if (a.size() == 0) return tree.text(a) == tree.text(b);
  return std::ranges::equal(a.children(), b.children(),
                            [&](const auto& x, const auto& y) { return say_the_same(tree, x, y); });
}

void check_pair(Subject& subject, const Definition& earlier, const Definition& later) {
  const Recipe& recipe = subject.recipe;
  if (later.decorator({"when"}) != nullptr) {
    const Spec* first = condition_of(recipe, earlier);
    const Spec* second = condition_of(recipe, later);
    if (first == nullptr || second == nullptr || !second->satisfies(*first) ||
        callback_decorator(later) != nullptr)
      return;
    relate(subject.report(
               later.place,
               fmt::format(
                   "Spack never chooses this {}: an earlier @when holds wherever this one does",
                   later.name),
               "only the first that holds is called; join them, or put the narrower first"),
           earlier.place, "the earlier one");
    return;
  }
  // Spack registers a `@run_before` or `@run_after` callback when it is defined, so it still runs
  // if a later definition takes its name.
  if (callback_decorator(earlier) != nullptr || earlier.decorator({"overload"}) != nullptr ||
      say_the_same(*recipe.syntax, *earlier.node, *later.node) ||
      is_read_between(*recipe.syntax, earlier, later))
    return;
  relate(subject.report(earlier.place,
                        fmt::format("this {} is lost: a later definition replaces it", later.name),
                        earlier.decorator({"when"}) != nullptr
                            ? "the definition without @when must come first"
                            : "join the two, or remove one"),
         later.place, "the later one");
}

void check(Subject& subject) {
  const auto& definitions = subject.shared<Hooks>().definitions();
  std::map<std::pair<const python::Class*, std::string_view>, std::vector<const Definition*>> seen;
  for (const Definition& later : definitions) {
    auto& namesakes = seen[{later.cls, later.name}];
    for (const Definition* earlier : namesakes) check_pair(subject, *earlier, later);
    // A definition without `@when` replaces all earlier ones of its name, whereas one with `@when`
    // is added to them.
    if (later.decorator({"when"}) == nullptr) namesakes.clear();
    namesakes.push_back(&later);
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "redefined-member",
     .topic = "hooks",
     .severity = Severity::Warning,
     .summary = "A method or an attribute that another of the same name hides",
     .explanation = R"(
Python keeps the last definition in a class, unless that has `@when`. Of several definitions under
`@when`, Spack calls only the first whose condition holds. Callbacks may share a name, and a repeat
that says the same is passed over.)",
     .wrong = R"(
@when("@2:")
def configure_args(self):
    return ["--new"]

def configure_args(self):
    return ["--old"])",
     .right = R"(
def configure_args(self):
    return ["--old"]

@when("@2:")
def configure_args(self):
    return ["--new"])"},
    check};

}  // namespace spacklint::rules::redefined_member
