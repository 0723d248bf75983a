#include "lint/python/nodes.h"
#include "rules/rule.h"
#include "rules/support/hooks.h"

namespace spacklint::rules::missing_property {
namespace {

/// Whether `name` is `blas_libs` or the like, for a virtual that the recipe provides. Spack reads
/// that attribute from the provider for `spec["blas"].libs`.
bool is_for_a_virtual(const Recipe& recipe, std::string_view name) {
  const std::size_t last = name.rfind('_');
  return last != std::string_view::npos &&
         is_one_of(name.substr(last + 1), {"libs", "headers", "command", "home"}) &&
         contains(recipe.provided_names(), name.substr(0, last));
}

bool is_called_here(const python::SyntaxTree& tree, std::string_view name) {
  return std::ranges::any_of(tree.nodes_of(python::Kind::Call), [&](const python::Node& node) {
    return callee_name(tree, node) == name && node[0].kind == python::Kind::Attribute &&
           is_one_of(tree.text(node[0][0]), {"self", "self.pkg", "pkg"});
  });
}

/// Whether `cls` defines a phase of its own, other than `edit`, for each of its build systems.
/// Spack's standard code that reads the builder's attributes may then never run.
bool has_own_phases(const Dispatch& dispatch, const python::Class& cls) {
  return std::ranges::all_of(dispatch.routes_through(cls), [&](const Route* route) {
    return std::ranges::any_of(route->phases, [&](std::string_view phase) {
      return phase != "edit" && cls.scope.find(phase) != nullptr;
    });
  });
}

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  auto& hooks = subject.shared<Hooks>();
  for (const Hooks::Definition& member : hooks.definitions()) {
    const bool is_plain = std::ranges::all_of(member.decorators, [&](const python::Node& each) {
      return decorator_name(*recipe.file, each) == "when";
    });
    if (!member.is_method() || !is_plain || member.name.starts_with('_')) continue;
    const bool takes_only_self = (*member.node)[1].size() == 1;
    // Skip a method that the class makes a property afterwards, as with `libs = property(libs)`.
    const python::Binding* bound = member.cls->scope.find(member.name);
    if (bound == nullptr || bound->value.as<python::Descriptor>() != nullptr) continue;
    Finding* finding =
        hooks.report(member.place, [&](const Dispatch& dispatch) -> std::optional<Hooks::Fault> {
          const auto hook = dispatch.hook(*member.cls, member.name);
          if (hook ? hook->use != Hook::Use::Reads : !is_for_a_virtual(recipe, member.name))
            return std::nullopt;
          if (is_called_here(*recipe.syntax, member.name) &&
              (!takes_only_self || has_own_phases(dispatch, *member.cls)))
            return std::nullopt;
          return {{fmt::format("Spack reads {} as a value, and gets a method", member.name),
                   takes_only_self ? "add @property" : "make it a @property that takes only self"}};
        });
    if (finding == nullptr || !takes_only_self || member.is_decorated ||
        is_called_here(*recipe.syntax, member.name))
      continue;
    const std::uint32_t start = member.node->span.begin;
    const Span line = recipe.file->line_at(start);
    const bool is_crlf = recipe.file->text().substr(line.end).starts_with('\r');
    subject.offer_fix(*finding, Applicability::Unsafe, {recipe.file, {start, start}},
                      fmt::format("@property{}{}", is_crlf ? "\r\n" : "\n",
                                  recipe.file->text({line.begin, start})));
  }
}

}  // namespace

extern const Rule rule = {{.name = "missing-property",
                           .topic = "hooks",
                           .summary = "A method where Spack reads an attribute",
                           .explanation = R"(
`libs`, `headers`, `build_targets`, `build_directory` and their like are read and never called, so the
reader gets the method itself. The unsafe fix adds `@property`.)",
                           .wrong = R"(
def libs(self):
    return find_libraries("libdemo", root=self.prefix, recursive=True))",
                           .right = R"(
@property
def libs(self):
    return find_libraries("libdemo", root=self.prefix, recursive=True))"},
                          check};

}  // namespace spacklint::rules::missing_property
