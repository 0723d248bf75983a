#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/methods/standard_classes.h"
#include "lint/python/nodes.h"
#include "rules/rule.h"
#include "rules/support/hooks.h"

namespace spacklint::rules::unknown_phase {
namespace {

using python::Kind;
using python::Node;
using Verdict = std::optional<Hooks::Fault>;

void check_callback(Subject& subject, const Hooks::Definition& member, const Node& decorator) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  auto& hooks = subject.shared<Hooks>();
  if (decorator[0].kind != Kind::Call) {
    subject.report(tree.place(decorator[0]),
                   fmt::format("the callback {} names no phase, and so never runs", member.name));
    return;
  }
  const Node* argument = decorator_argument(tree, decorator, 0, "phase");
  if (argument == nullptr || argument->kind != Kind::String) return;
  const std::string_view phase = content_of(tree, *argument);
  Finding* finding = hooks.report(tree.place(*argument), [&](const Dispatch& dispatch) -> Verdict {
    std::vector<std::string_view> phases;
    for (const Route* route : dispatch.routes_through(*member.cls)) {
      for (const std::string_view each : route->phases) {
        if (!contains(phases, each)) phases.push_back(each);
      }
    }
    if (!dispatch.is_complete() || phases.empty() || contains(phases, phase) ||
        hooks.is_built_otherwise_below())
      return std::nullopt;
    return {{fmt::format("there is no phase '{}', so Spack never runs {}", phase, member.name),
             fmt::format("the phases are: {}", fmt::join(phases, ", "))}};
  });
  if (finding != nullptr) finding->cause = finding->message;
  // The message differs from the identity if some targeted release has the phase.
  if (finding != nullptr && finding->message == finding->identity &&
      member.decorators.size() == 1 && hooks.stands_alone(member))
    finding->details.emplace_back(kIdleMethod, member.name);
}

void check_listed(Subject& subject, const Hooks::Definition& list, const Node& item) {
  const std::string_view phase = content_of(*subject.recipe.syntax, item);
  auto& hooks = subject.shared<Hooks>();
  hooks.report(subject.recipe.syntax->place(item), [&](const Dispatch& dispatch) -> Verdict {
    const auto lacks_it = [&](const Route* route) {
      return contains(route->phases, phase) &&
             definer_of(dispatch.receiver(*route), phase, dispatch.release()) == nullptr &&
             definer_of(*route->builder, phase, dispatch.release()) == nullptr;
    };
    if (!dispatch.is_complete() ||
        !std::ranges::any_of(dispatch.routes_through(*list.cls), lacks_it) ||
        !subject.importers().empty())
      return std::nullopt;
    return {{fmt::format("the phase '{}' has no method", phase), "define it, or take it out"}};
  });
}

/// Reports a recipe with the generic build system that has no `install` method. That build system
/// has the phase `install`, but leaves its method to the recipe.
void check_generic_install(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  const python::Class& package = recipe.evaluated->any();
  const python::Binding* has_code = package.find("has_code").binding;
  if (recipe.is_virtual || recipe.versions.empty() || package.scope.find("install") != nullptr ||
      (has_code != nullptr && has_code->value.as_bool() != true) ||
      !contains(build_systems_of(recipe), "generic"))
    return;
  // A recipe without any method is a placeholder, for a package that sites list as an external.
  if (std::ranges::none_of(subject.shared<Hooks>().definitions(), &Hooks::Definition::is_method))
    return;
  subject.shared<Hooks>().report(recipe.class_name, [&](const Dispatch& dispatch) -> Verdict {
    const auto lacks_it = [&](const python::Class& cls) {
      const python::Class* definer = definer_of(cls, "install", dispatch.release());
      return definer == nullptr ||
             (is_standard(*definer) &&
              is_one_of(definer->name(), {"GenericBuilder", "Package", "PackageBase"}));
    };
    const auto fails = [&](const Route& route) {
      return is_one_of(route.build_system, {"generic", ""}) && contains(route.phases, "install") &&
             lacks_it(dispatch.receiver(route)) && lacks_it(*route.builder);
    };
    if (!dispatch.is_complete() || !std::ranges::any_of(dispatch.routes(), fails) ||
        !subject.importers().empty())
      return std::nullopt;
    return {
        {"the phase 'install' has no method", "define it, or derive from a build system's class"}};
  });
}

void check(Subject& subject) {
  check_generic_install(subject);
  for (const Hooks::Definition& member : subject.shared<Hooks>().definitions()) {
    for (const Node& decorator : member.decorators) {
      if (is_one_of(decorator_name(*subject.recipe.file, decorator), {"run_before", "run_after"}))
        check_callback(subject, member, decorator);
    }
    if (member.name != "phases" || member.is_method()) continue;
    for (const Node& item : member.node->bare().children()) {
      if (item.kind == Kind::String) check_listed(subject, member, item);
    }
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "unknown-phase",
     .topic = "hooks",
     .summary = "A callback for a phase that the build lacks, or a phase with no method",
     .explanation = R"(
Spack passes over such a callback in silence. A name in `phases` that is no method stops the build,
and so does a generic package without `install`. A package with no method at all is assumed to be
used only as an external, and is not reported. Outside the builtin repository, a fault inside a
callback that never runs is a note.)",
     .wrong = R"(
@run_before("cmake")
def drop_bundled_zlib(self):
    remove_linked_tree("zlib"))",
     .right = R"(
@run_before("configure")
def drop_bundled_zlib(self):
    remove_linked_tree("zlib"))"},
    check};

}  // namespace spacklint::rules::unknown_phase
