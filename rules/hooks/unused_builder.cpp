#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/methods/standard_classes.h"
#include "rules/rule.h"
#include "rules/support/hooks.h"

namespace spacklint::rules::unused_builder {
namespace {

/// The name of the standard builder, such as `CMakeBuilder`, from which `cls` derives. Spack looks
/// for a class of that name in the recipe. Empty if there is none.
std::string_view registered_base(const python::Class& cls) {
  for (const python::Class* above : cls.order) {
    if (is_standard(*above) && !api::entries(above->name(), "build_system").empty() &&
        above->name() != "Builder")
      return above->name();
  }
  return {};
}

/// Whether the class is a base of another, or is named anywhere else but in its own statement.
bool is_referred_to(Subject& subject, const python::Class& cls) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  const auto stands_after_it = [&](const python::Node& node) {
    return node.kind == python::Kind::Name && node.span.begin >= cls.node.span.end &&
           tree.text(node) == cls.name();
  };
  return std::ranges::any_of(tree.nodes(), stands_after_it) ||
         std::ranges::any_of(subject.importers(), [&](const Recipe* other) {
           return python::Symbols(*other->syntax).occurrences(cls.name()) > 0;
         });
}

void check(Subject& subject) {
  auto& hooks = subject.shared<Hooks>();
  for (const python::Class* cls : hooks.classes()) {
    const std::string_view base = is_builder(*cls) ? registered_base(*cls) : "";
    if (base.empty()) continue;
    bool can_be_renamed = false;
    const Place name = subject.recipe.syntax->place(cls->node[0]);
    Finding* finding =
        hooks.report(name, [&](const Dispatch& dispatch) -> std::optional<Hooks::Fault> {
          if (!dispatch.is_complete() || !dispatch.routes_through(*cls).empty() ||
              is_referred_to(subject, *cls))
            return std::nullopt;
          const auto route = std::ranges::find(dispatch.routes(), base, &Route::builder_name);
          const std::string message = fmt::format("Spack never uses the builder {}", cls->name());
          if (route == dispatch.routes().end()) {
            return {{message, fmt::format("the package's build_system can only be {}",
                                          fmt::join(build_systems_of(subject.recipe), " or "))}};
          }
          can_be_renamed = !route->has_own_builder;
          return {
              {message,
               fmt::format(
                   fmt::runtime(can_be_renamed ? "it looks for a class named {}"
                                               : "it uses {}, which does not derive from this one"),
                   base)}};
        });
    if (finding != nullptr && can_be_renamed)
      subject.offer_fix(*finding, Applicability::Unsafe, name, std::string(base));
  }
}

}  // namespace

extern const Rule rule = {{.name = "unused-builder",
                           .topic = "hooks",
                           .summary = "A builder class that Spack does not look for",
                           .explanation = R"(
Spack finds a recipe's builder by the name of the standard one, such as `CMakeBuilder`, also for one
that derives from `CachedCMakeBuilder`, and only for the values of the package's `build_system`. Under
any other name, all that the class says is lost. The unsafe fix renames it.)"},
                          check};

}  // namespace spacklint::rules::unused_builder
