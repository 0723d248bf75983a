#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "lint/python/nodes.h"
#include "rules/rule.h"
#include "rules/support/hooks.h"

namespace spacklint::rules::override_signature {
namespace {

using python::Kind;
using python::Node;
using Definition = Hooks::Definition;
using Verdict = std::optional<Hooks::Fault>;

/// Whether the function can be called with `count` positional arguments and no others.
bool accepts(const Node& function, std::size_t count) {
  std::size_t required = 0;
  std::size_t named = 0;
  bool is_past_star = false;
  bool takes_any = false;
  for (const Node& parameter : function[1].children()) {
    if (parameter.kind == Kind::Star) {
      is_past_star = true;
      takes_any = parameter.size() > 0;
    } else if (parameter.kind == Kind::Name) {
      if (is_past_star) return false;
      required = ++named;
    } else if (parameter.kind == Kind::Keyword && !is_past_star) {
      ++named;
    }
  }
  return required <= count && (takes_any || count <= named);
}

/// Whether all of the member's decorators are known ones. An unknown decorator may change the
/// arguments that the function takes.
bool has_only_plain_decorators(const Definition& member) {
  return std::ranges::all_of(member.decorators, [&](const Node& decorator) {
    return is_one_of(decorator_name(*member.place.file, decorator),
                     {"when", "run_before", "run_after", "on_package_attributes", "property",
                      "classmethod", "staticmethod"});
  });
}

Verdict judge_call(const Definition& member, const Hook& hook) {
  const bool is_on_class = hook.use == Hook::Use::CallsOnClass;
  const bool gets_first = member.decorator({"classmethod"}) != nullptr ||
                          (!is_on_class && member.decorator({"staticmethod"}) == nullptr);
  if (accepts(*member.node, hook.arguments.size() + (gets_first ? 1 : 0))) return std::nullopt;
  std::vector<std::string_view> parameters = hook.arguments;
  parameters.insert(parameters.begin(), is_on_class ? "cls" : "self");
  return {
      {fmt::format("Spack calls {} with {}, which this definition cannot take", member.name,
                   hook.arguments.empty() ? "no arguments"
                                          : fmt::format("({})", fmt::join(hook.arguments, ", "))),
       fmt::format("write `{}def {}({})`", is_on_class ? "@classmethod " : "", member.name,
                   fmt::join(parameters, ", "))}};
}

bool is_plain_value(const Node& value) {
  return is_string(value) || value.kind == Kind::List || value.kind == Kind::Tuple ||
         value.kind == Kind::Dict || value.kind == Kind::ListComprehension;
}

Verdict judge_hook(const Dispatch& dispatch, const Definition& member) {
  const auto hook = dispatch.hook(*member.cls, member.name);
  if (!hook || hook->use == Hook::Use::Reads) return std::nullopt;
  if (member.is_method() && member.decorator({"property"}) == nullptr)
    return judge_call(member, *hook);
  // Two hooks need not be methods. Spack ignores a `test_` member that is no function, and
  // `flag_handler` may be a property that returns a handler.
  if (member.name.starts_with("test_") || member.name == "flag_handler") return std::nullopt;
  // Spack ignores a `patch` member that cannot be called. `attribute-for-directive` reports that
  // case.
  if (member.name == "patch") return std::nullopt;
  if (member.is_method())
    return {
        {fmt::format("Spack calls {}, and this is a property", member.name), "remove @property"}};
  if (!is_plain_value(member.node->bare())) return std::nullopt;
  return {{fmt::format("Spack calls {}, and this is no method", member.name),
           "write a method that returns the value"}};
}

/// Whether the callback names a phase that the build does not have. Spack never calls such a
/// callback, so its parameters do not matter.
bool is_for_no_phase(Subject& subject, const Definition& member) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  const Node* phase = decorator_argument(tree, *callback_decorator(member), 0, "phase");
  if (phase == nullptr || phase->kind != Kind::String) return false;
  const Dispatch dispatch(subject.recipe, std::bit_floor(subject.recipe.target.releases));
  return std::ranges::none_of(dispatch.routes_through(*member.cls), [&](const Route* route) {
    return contains(route->phases, content_of(tree, *phase));
  });
}

/// Whether `name` is one of the attributes that nearly every recipe sets, and that Spack never
/// calls.
bool is_plain_data(std::string_view name) {
  return is_one_of(name, {"homepage", "url", "git", "pypi", "cran", "bioc", "list_url", "tags"});
}

void check(Subject& subject) {
  auto& hooks = subject.shared<Hooks>();
  for (const Definition& member : hooks.definitions()) {
    if (!has_only_plain_decorators(member) ||
        (!member.is_method() &&
         (is_plain_data(member.name) || !is_plain_value(member.node->bare()))))
      continue;
    if (callback_decorator(member) == nullptr) {
      hooks.report(member.place,
                   [&](const Dispatch& dispatch) { return judge_hook(dispatch, member); });
    } else if (auto fault = judge_call(member, {Hook::Use::Calls});
               fault && !is_for_no_phase(subject, member)) {
      subject.report(member.place, std::move(fault->message), std::move(fault->help));
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "override-signature",
                           .topic = "hooks",
                           .summary = "A hook that Spack cannot call as it is defined",
                           .explanation = R"(
Python raises TypeError when Spack calls the hook. A phase takes `(self, spec, prefix)` on a package
and `(self, pkg, spec, prefix)` on a builder; a callback or a `test_` method takes only `self`; the
hooks that detect externals are class methods. A list or a property in place of a method is reported
too.)",
                           .wrong = R"(
def configure_args(self, spec, prefix):
    return ["--enable-shared"])",
                           .right = R"(
def configure_args(self):
    return ["--enable-shared"])"},
                          check};

}  // namespace spacklint::rules::override_signature
