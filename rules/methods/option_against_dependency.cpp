#include "lint/base/regex.h"
#include "lint/methods/guards.h"
#include "rules/rule.h"

namespace spacklint::rules::option_against_dependency {
namespace {

/// What the option switches off, in lower case; empty if it switches nothing off.
std::string switched_off(const BuildOption& option) {
  static const Regex kSwitch(R"((?:\w+_)?(?:with|enable|use|feature)_(\w+))");
  const std::string name = to_lower(option.name);
  for (const std::string_view prefix : {"--without-", "--disable-"}) {
    if (name.starts_with(prefix)) return name.substr(prefix.size());
  }
  const Text* text = option.value.text();
  const bool is_off =
      text != nullptr ? is_one_of(to_lower(text->value), {"off", "false", "no", "0", "disabled"})
                      : option.value.as_bool() == false;
  const auto match = is_off ? kSwitch.search(name, 0, Regex::Anchor::Both) : std::nullopt;
  return match ? replace_all((*match)[1], "_", "-") : "";
}

void check(Subject& subject) {
  const MethodUses& methods = subject.methods();
  for (const BuildOption& option : methods.steps.options) {
    if (option.reach.guard == nullptr || option.place.file != subject.recipe.file ||
        !option.reach.entry->name.ends_with("_args"))
      continue;
    const std::string name = switched_off(option);
    for (const DependencyDirective* line : subject.recipe.dependencies_on(name)) {
      const std::string_view condition =
          line->when.parts.size() == 1 ? line->when.parts[0].text->value : "";
      // Report only if the variant is the only test around the option. A further test, such as one
      // of the version, may be the reason for switching it off.
      const python::Guard& guard = *option.reach.guard;
      if (!condition.starts_with('+') || guard.kind != python::Guard::Kind::Test ||
          !is_always_under(methods, &guard, condition))
        continue;
      relate(subject.report(option.place,
                            fmt::format("{} adds the dependency {}, but this switches it off",
                                        condition, name),
                            "switch it on, or remove the dependency"),
             line->site, "the dependency");
    }
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "option-against-dependency",
     .topic = "methods",
     .severity = Severity::Warning,
     .summary = "An option that switches off what its variant adds a dependency for",
     .explanation = R"x(
A variant adds a dependency, and the same variant sets an option such as `WITH_<name>` to off, or
passes `--without-<name>`. The build then ignores the dependency.)x",
     .wrong = R"x(
variant("zip", default=True, description="Compress")
depends_on("zlib", when="+zip")

def configure_args(self):
    return ["--without-zlib"] if self.spec.satisfies("+zip") else [])x",
     .right = R"x(
variant("zip", default=True, description="Compress")
depends_on("zlib", when="+zip")

def configure_args(self):
    return ["--with-zlib"] if self.spec.satisfies("+zip") else [])x"},
    check};

}  // namespace spacklint::rules::option_against_dependency
