#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/methods/standard_classes.h"
#include "lint/python/nodes.h"
#include "rules/rule.h"
#include "rules/support/hooks.h"

namespace spacklint::rules::uncalled_hook {
namespace {

using Definition = Hooks::Definition;
using Fault = Hooks::Fault;

std::string never_used(const Definition& member) {
  const bool is_called = member.is_method() && member.decorator({"property"}) == nullptr;
  return fmt::format("Spack never {} {} here", is_called ? "calls" : "reads", member.name);
}

/// The method through which this build system takes its options, such as `cmake_args`. Empty if it
/// has none.
std::string_view arguments_hook(const Dispatch& dispatch, const Route& route) {
  for (const std::string_view name : {"cmake_args", "meson_args", "configure_args", "qmake_args",
                                      "config_settings", "build_args", "build_targets"}) {
    if (dispatch.route_hook(route, name)) return name;
  }
  return {};
}

std::string advice_on_foreign(const Dispatch& dispatch, const Route& route,
                              const Definition& member) {
  if (!route.has_own_builder && !route.builder_name.empty() &&
      contains(builders_with_hook(member.name), route.builder_name) &&
      definer_of(*route.builder, member.name, dispatch.release()) != nullptr &&
      definer_of(dispatch.package(), "phases", dispatch.release()) == nullptr)
    return fmt::format("only a class {} of the recipe's own can set it", route.builder_name);
  const std::string_view instead =
      member.name.ends_with("_args") ? arguments_hook(dispatch, route) : "";
  if (!instead.empty()) return fmt::format("this build system takes its options from {}", instead);
  return fmt::format("it is no hook of this build system, whose phases are: {}",
                     fmt::join(route.phases, ", "));
}

/// Returns a fault if the hook is never used because one of Spack's classes also defines it, and
/// comes before `member.cls` in the method resolution order of every class that uses it.
std::optional<Fault> hidden_by_order(const Dispatch& dispatch, const Definition& member) {
  // Spack's own `setup_build_environment` and the like call the next class's method, so they hide
  // nothing.
  if (member.name.ends_with("_build_environment")) return std::nullopt;
  std::vector<const python::Class*> users;
  for (const Route* route : dispatch.routes_through(*member.cls)) users.push_back(route->builder);
  if (contains(dispatch.package().order, member.cls)) users = {&dispatch.package()};
  const python::Class* first = nullptr;
  for (const python::Class* user : users) {
    first = definer_of(*user, member.name, dispatch.release());
    if (first == nullptr || !is_standard(*first)) return std::nullopt;
  }
  if (first == nullptr) return std::nullopt;
  return Fault{fmt::format("{}: that of {} comes first", never_used(member), first->name()),
               fmt::format("put {} first among the bases", member.cls->name())};
}

std::optional<Fault> judge_member(const Hooks& hooks, const Dispatch& dispatch,
                                  const Definition& member) {
  const bool is_of_package = contains(dispatch.package().order, member.cls);
  const auto routes = dispatch.routes_through(*member.cls);
  // A builder class that is not used at all is reported by `unused-builder`, and not here.
  if (!dispatch.is_complete() || (!is_of_package && routes.empty())) return std::nullopt;
  if (dispatch.hook(*member.cls, member.name)) return hidden_by_order(dispatch, member);
  if (is_of_package && builders_with_hook(member.name).empty()) return std::nullopt;
  // The member overrides one in a standard class that was read from its source. That source may
  // have hooks that are newer than spacklint's table of them, so nothing is reported.
  const python::Class* overridden = member.cls->find(member.name, member.cls).definer;
  if (overridden != nullptr && !is_built_in_file(overridden->scope.tree->file()) &&
      is_standard(*overridden))
    return std::nullopt;
  if (hooks.is_used(member) || hooks.is_built_otherwise_below()) return std::nullopt;
  if (is_package_hook(member.name))
    return Fault{never_used(member), "move it to the package class"};
  for (const Route& route : dispatch.routes()) {
    if (is_of_package && route.has_own_builder && dispatch.route_hook(route, member.name)) {
      return Fault{never_used(member),
                   fmt::format("move it to {}, which Spack asks instead", route.builder_name)};
    }
  }
  return Fault{
      never_used(member),
      advice_on_foreign(dispatch, routes.empty() ? dispatch.routes()[0] : *routes[0], member)};
}

std::optional<Fault> judge_callback(const Hooks& hooks, const Dispatch& dispatch,
                                    const Definition& member) {
  if (!dispatch.is_complete() || !contains(dispatch.package().order, member.cls) ||
      !dispatch.routes_through(*member.cls).empty() || hooks.is_used(member) ||
      hooks.is_built_otherwise_below())
    return std::nullopt;
  return Fault{
      fmt::format("Spack never runs the callback {} here", member.name),
      fmt::format("move it to {}, which Spack asks instead", dispatch.routes()[0].builder_name)};
}

/// Whether code outside the function has its bare name, as in `flag_handler = helper`.
bool is_named_elsewhere(const python::SyntaxTree& tree, const ClassMember& function) {
  return std::ranges::any_of(tree.nodes(), [&](const python::Node& node) {
    return node.kind != python::Kind::Function && node.kind != python::Kind::Attribute &&
           !function.node->span.contains(node.span) &&
           std::ranges::any_of(node.children(), [&](const python::Node& child) {
             return child.kind == python::Kind::Name && tree.text(child) == function.name;
           });
  });
}

/// Reports hooks that are defined at the top level of the module or inside a function, where they
/// are members of no class.
void check_outside_classes(Subject& subject, const python::Node& block) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  if (std::ranges::none_of(block.children(), [](const python::Node& statement) {
        return statement.kind == python::Kind::Function ||
               statement.kind == python::Kind::Decorated;
      }))
    return;
  for (const ClassMember& stray : members_in(tree, block)) {
    if (!stray.is_method() || (*stray.node)[1].size() == 0 ||
        !is_one_of(tree.text((*stray.node)[1][0]), {"self", "cls"}))
      continue;
    const bool is_hook = callback_decorator(stray) != nullptr || is_package_hook(stray.name) ||
                         !builders_with_hook(stray.name).empty() ||
                         stray.name.ends_with("_build_environment");
    if (!is_hook) continue;
    if (!is_named_elsewhere(tree, stray) && subject.importers().empty()) {
      subject.report(
          stray.place,
          fmt::format("Spack never calls {} here: it is no member of a class", stray.name),
          "indent it as the class's other members are");
    }
  }
}

/// Reports a `determine_version` or `determine_spec_details` in a package without `executables` or
/// `libraries`. Spack finds externals only through those patterns, so it never calls the method.
void check_detection(Subject& subject, const Definition& member) {
  const python::Class& package = subject.recipe.evaluated->any();
  if (member.cls != &package || package.has_unknown_base ||
      !is_one_of(member.name, {"determine_version", "determine_spec_details"}) ||
      std::ranges::any_of(package.order, [](const python::Class* above) {
        return above->name() == "CompilerPackage" || above->scope.find("executables") != nullptr ||
               above->scope.find("libraries") != nullptr;
      }))
    return;
  if (!subject.shared<Hooks>().is_used(member) && subject.importers().empty())
    subject.report(member.place, never_used(member),
                   "say which files to look for, in executables or libraries");
}

/// Whether the method only returns an empty list or table, as the templates of `spack create` do.
bool is_stub(const python::Node& function) {
  using python::Kind;
  const auto is_empty = [](const python::Node& value) {
    return (value.kind == Kind::List || value.kind == Kind::Dict) && value.size() == 0;
  };
  bool has_list = false;
  return std::ranges::all_of(
             function.back().children(),
             [&](const python::Node& statement) {
               if (statement.kind == Kind::Assign) return has_list = is_empty(statement.back());
               if (statement.kind == Kind::Expression) return python::is_string(statement[0]);
               return statement.kind == Kind::Return && statement.size() == 1 &&
                      (is_empty(statement[0]) || (has_list && statement[0].kind == Kind::Name));
             }) &&
         function.back().back().kind == Kind::Return;
}

void check(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  check_outside_classes(subject, tree.root());
  for (const python::Node& node : tree.nodes_of(python::Kind::Function))
    check_outside_classes(subject, node.back());
  auto& hooks = subject.shared<Hooks>();
  for (const Definition& member : hooks.definitions()) {
    check_detection(subject, member);
    const bool is_callback = callback_decorator(member) != nullptr;
    const bool is_suspect =
        !builders_with_hook(member.name).empty() ||
        (is_package_hook(member.name) && member.cls != &subject.recipe.evaluated->any());
    if (!is_callback && !is_suspect) continue;
    Finding* finding = hooks.report(member.place, [&](const Dispatch& dispatch) {
      return (is_callback ? judge_callback : judge_member)(hooks, dispatch, member);
    });
    if (finding != nullptr && member.is_method() && is_stub(*member.node))
      finding->severity = Severity::Note;
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "uncalled-hook",
     .topic = "hooks",
     .severity = Severity::Warning,
     .summary = "A hook, phase or callback that stands where Spack does not look",
     .explanation = R"(
Spack never uses a hook, phase or callback that belongs to another build system, that is in a mixin
which comes after the standard base class, or that is indented so that it belongs to no class. If
the recipe has a builder class, Spack looks for the builder's hooks only there, and for the
package's own hooks only on the package. A hook that detects externals is never called in a package
that names no `executables` or `libraries`. A member that the recipe, a base class or a subclass
uses itself is not reported. A method that only returns an empty list or table gets a note.)",
     .wrong = R"(
def cmake_args(self):
    return ["--enable-shared"])",
     .right = R"(
def configure_args(self):
    return ["--enable-shared"])"},
    check};

}  // namespace spacklint::rules::uncalled_hook
