#include <fmt/ranges.h>

#include "lint/python/nodes.h"
#include "lint/python/symbols.h"
#include "rules/rule.h"
#include "rules/support/hooks.h"

namespace spacklint::rules::deprecated_api {
namespace {

using python::Kind;

/// Names the methods that replace an old `setup_environment` or `setup_dependent_environment`. They
/// are the one for the build environment, the one for the run environment, or both, depending on
/// which parameters the old method uses.
std::vector<std::string> successors_of(const python::SyntaxTree& tree, const ClassMember& method) {
  const python::Node& parameters = (*method.node)[1];
  const auto uses = [&](std::size_t position) {
    return position < parameters.size() &&
           std::ranges::any_of(tree.nodes(), [&](const python::Node& node) {
             return node.kind == Kind::Name && method.node->back().span.contains(node.span) &&
                    tree.text(node) == tree.text(parameters[position]);
           });
  };
  std::string for_build = replace_all(method.name, "_environment", "_build_environment");
  if (!uses(2)) return {for_build};
  const std::string for_run = replace_all(method.name, "_environment", "_run_environment");
  return uses(1) ? std::vector{for_build, for_run} : std::vector{for_run};
}

Finding& report(Subject& subject, Place place, std::string help) {
  return subject.report(place, fmt::format("Spack no longer supports {}", place.text()),
                        std::move(help));
}

/// Reports a method that only the releases `calling` call, if the recipe is for a later one.
void check_dropped_hook(Subject& subject, const ClassMember& method, api::Releases calling,
                        std::string help) {
  const api::Target& target = subject.recipe.target;
  if (!subject.is_current() && target.failing(calling) == 0) return;
  Finding& finding = report(subject, method.place, std::move(help));
  if (!subject.is_current() && method.name == "test") finding.severity = Severity::Note;
  if (((target.releases | target.tolerated) & calling) != 0 || method.is_decorated) return;
  const auto& hooks = subject.shared<Hooks>();
  const auto defined = std::ranges::find(hooks.definitions(), method.node, &ClassMember::node);
  if (defined != hooks.definitions().end() && hooks.stands_alone(*defined))
    finding.details.emplace_back(kIdleMethod, method.name);
}

void check_hooks(Subject& subject) {
  const auto is_defined = [&](const auto& name) {
    return subject.symbols().defines_function(name);
  };
  for (const OwnClass& own : subject.own_classes()) {
    for (const ClassMember& member : own.members) {
      if (!member.is_method() || own.is_builder) continue;
      if (member.name == "test") {
        check_dropped_hook(subject, member, api::before("0.23"),
                           "give it a name that starts with test_");
      } else if (is_one_of(member.name, {"setup_environment", "setup_dependent_environment"}) &&
                 subject.symbols().occurrences(member.name) == 1) {
        const std::vector<std::string> successors = successors_of(*subject.recipe.syntax, member);
        // A recipe for Spack 0.x may have both forms, so that it works in older releases too.
        if (subject.is_current() || !std::ranges::all_of(successors, is_defined))
          check_dropped_hook(
              subject, member, api::before("0.18"),
              fmt::format("it is never called; use {}", fmt::join(successors, " and ")));
      }
    }
  }
}

void check(Subject& subject) {
  check_hooks(subject);
  if (!subject.is_current()) return;
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  for (const python::Node& node : tree.nodes_of(Kind::Call)) {
    if (node[0].kind != Kind::Attribute || tree.text(node[0][0]) != "self") continue;
    const std::string_view name = callee_name(tree, node);
    if (is_one_of(name, {"run_test", "cache_extra_test_sources", "install_test_root"}) &&
        !subject.symbols().defines_function(name)) {
      Finding& finding =
          report(subject, tree.place(node[0]),
                 fmt::format("use {}(self, ...)", name == "run_test" ? "test_part" : name));
      finding.cause = fmt::format("{} {}", subject.recipe.name, name);
      if (const python::Node* method = python::function_around(tree, node.span))
        finding.details.emplace_back("method", tree.text((*method)[0]));
    }
  }
  // Spack's audit allows `std_cmake_args` and the like in a package whose versions are all
  // deprecated.
  if (!std::ranges::any_of(subject.recipe.versions,
                           [](const auto* version) { return !version->is_set("deprecated"); }))
    return;
  for (const python::FreeName& free : subject.free_names()) {
    if (is_one_of(tree.text(*free.node), {"std_cmake_args", "std_meson_args", "std_pip_args"}))
      report(subject, tree.place(*free.node), "ask the builder for its standard arguments");
  }
}

}  // namespace

extern const Rule rule = {{.name = "deprecated-api",
                           .topic = "conventions",
                           .summary = "A method or a global that Spack has dropped",
                           .explanation = R"(
These are the methods `test`, `setup_environment` and `setup_dependent_environment`; calls of
`self.run_test`, `self.cache_extra_test_sources` and `self.install_test_root`; and the globals
`std_cmake_args`, `std_meson_args` and `std_pip_args`. Spack has not called `test` since 0.23, or the
other two methods since 0.18. The calls and the globals are reported only in recipes for Spack 1.x,
and in older recipes `test` gets only a note.)",
                           .wrong = R"(
def test(self):
    """Runs the demo."""
    which("demo")())",
                           .right = R"(
def test_demo(self):
    """Runs the demo."""
    which("demo")())"},
                          check};

}  // namespace spacklint::rules::deprecated_api
