#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "lint/base/strings.h"
#include "lint/recipe/module.h"
#include "lint/solve/proof.h"
#include "lint/solve/site.h"

namespace spacklint::solve {
namespace {

using Kind = Cause::Kind;

std::string_view text_of(const SpecText& spec) { return trim(spec.text->value); }

/// The package's name followed by the directive's condition, such as `app@2: +gui`.
std::string under(const Package& package, const Directive& directive) {
  const std::string when = directive.when.to_string();
  return package.name + (when.empty() || when.starts_with('@') ? "" : " ") + when;
}

std::string with_message(std::string text, const Text* message) {
  return message != nullptr ? fmt::format("{}: {}", text, trim(message->value)) : text;
}

/// Joins the choices as "a or b". A long list is cut short, and ends with a count of the rest.
std::string one_of(std::vector<std::string> choices) {
  constexpr std::size_t kMostShown = 4;
  sort_unique(choices);
  if (choices.size() > kMostShown) {
    choices[kMostShown - 1] = fmt::format("{} more", choices.size() - kMostShown + 1);
    choices.resize(kMostShown);
  }
  return fmt::format("{}", fmt::join(choices, " or "));
}

void word_only_if(const Package& package, Step& step) {
  const auto need = package.needs.find(step.name);
  if (need == package.needs.end()) {
    step.text = fmt::format("{} has no direct dependency on {}", package.name, step.name);
    return;
  }
  std::vector<std::string> conditions;
  bool is_always_built_with = false;
  for (const auto& [line, types] : need->second.lines) {
    is_always_built_with = is_always_built_with || (line->when.always() && types == kBuild);
    if (!line->when.always()) conditions.push_back(line->when.to_string());
  }
  const DependencyDirective& first = *need->second.lines[0].directive;
  step.directive = &first;
  step.place = place_of(first, first.spec);
  step.text = conditions.empty()
                  ? fmt::format("{} needs {} only as this line says", package.name, step.name)
                  : fmt::format("{} {} {} only when {}", package.name,
                                is_always_built_with ? "links or runs" : "depends on", step.name,
                                one_of(std::move(conditions)));
}

std::string word_provides_only_if(const Package& package, std::string_view name) {
  std::vector<std::string> conditions;
  for (const ProvidesDirective* line : package.recipe->provides) {
    if (line->spec.spec() != nullptr && line->spec.spec()->name == name)
      conditions.push_back(line->when.to_string());
  }
  return fmt::format("{} provides {} only when {}", package.name, name, one_of(conditions));
}

std::string word_variant(const Package& package, const VariantDirective& variant) {
  const std::string_view name = variant.name->value;
  if (!variant.when.always())
    return fmt::format("{} has the variant '{}' as defined here only when {}", package.name, name,
                       variant.when.to_string());
  const bool has_conditions = std::ranges::any_of(
      variant.values, [](const VariantValue& value) { return !value.when.always(); });
  return fmt::format(
      "the variant '{}' of {} takes {}{}", name, package.name,
      variant.kind == VariantDirective::Kind::Multi ? "values that may go together" : "one value",
      has_conditions ? ", and some values have conditions" : "");
}

std::string word_requirement(const Package& package, const RequirementDirective& line) {
  std::vector<std::string> choices;
  choices.reserve(line.alternatives.size());
  for (const SpecText& each : line.alternatives) choices.emplace_back(text_of(each));
  const bool is_exclusive = line.exactly_one && choices.size() > 1;
  return with_message(fmt::format("{} requires {}{}", under(package, line),
                                  is_exclusive ? "exactly one of " : "", one_of(choices)),
                      line.message);
}

std::string words_for(const Cause& cause) {
  if (cause.kind == Kind::Cycle)
    return "these dependencies form a cycle, which only an external can break";
  if (cause.kind == Kind::Targets)
    return "a package has one target, and what it links or runs has that one or an older one";
  if (cause.kind == Kind::Propagation)
    return fmt::format("the variant '{}' is propagated to every dependency", cause.name);
  const Package& package = *cause.package;
  const std::string& name = package.name;
  switch (cause.kind) {
    case Kind::Conflict:
      return with_message(fmt::format("{} conflicts with {}", under(package, *cause.directive),
                                      text_of(cause.as<ConflictDirective>().spec)),
                          cause.as<ConflictDirective>().message);
    case Kind::Requirement:
      return word_requirement(package, cause.as<RequirementDirective>());
    case Kind::Provides:
      return fmt::format("{} provides only {}", under(package, *cause.directive),
                         text_of(cause.as<ProvidesDirective>().spec));
    case Kind::ProvidesOnlyIf:
      return word_provides_only_if(package, cause.name);
    case Kind::ProvidesTogether:
      return fmt::format("{} provides {} and {} only together", name, cause.name,
                         cause.as<ProvidesDirective>().spec.spec()->name);
    case Kind::RootProvides:
      return fmt::format("{} is the root, so it has to be the provider of {}", name, cause.name);
    case Kind::Extends:
      return fmt::format("{0} extends {1}, so its dependencies use the same {1}", name, cause.name);
    case Kind::Variant:
      return word_variant(package, cause.as<VariantDirective>());
    case Kind::Sticky:
      return fmt::format("the variant '{}' of {} is sticky: only a spec can change it", cause.name,
                         name);
    case Kind::HostVersion:
      return fmt::format("{} has such versions only on some hosts", name);
    case Kind::Configured:
    case Kind::Externals:
    case Kind::BareExternal:
    case Kind::Compilers:
      return fmt::format("{} {}", name, cause.as<ConfigLine>().words);
    case Kind::NothingToUse:
      return fmt::format("{} {}, and has no external", name, cause.as<ConfigLine>().words);
    case Kind::NoVersions:
      return fmt::format("{} declares no version", name);
    case Kind::Missing:
      return fmt::format("no repository has a package {}", name);
    case Kind::Unbuildable:
      return fmt::format("Spack never builds {}, which has to be configured as an external", name);
    case Kind::Providers:
      return fmt::format("the graph has one provider of {}", name);
    case Kind::OneNode:
      return fmt::format("packages that link or run together use the same {}", name);
    case Kind::OneCompiler:
      return fmt::format(
          "`compiler_mixing` is off, so packages that link or run together have one {} compiler",
          name);
    case Kind::Unreached:
      return fmt::format(
          "nothing else brings in {}; a ^ reaches only direct, link and run "
          "dependencies",
          name);
    default:
      return {};
  }
}

}  // namespace

Place place_of(const Directive& directive, const SpecText& spec) {
  if (is_built_in_file(*directive.call.file)) return {};
  const Place written = spec.text->origin;
  const bool is_in_call =
      written.file == directive.call.file && directive.call.span.contains(written.span);
  return is_in_call ? spec.text->locate() : directive.call;
}

Step dependency_step(const Package& package, const DependencyDirective& line) {
  const char* remark = line.types == kTest ? ", as Spack merges the lines of one condition" : "";
  return {Kind::Dependency,
          package.name,
          &line,
          place_of(line, line.spec),
          fmt::format("{} needs {}{}", under(package, line), text_of(line.spec), remark),
          std::string(line.name())};
}

Step step_for(const Cause& cause) {
  if (cause.kind == Kind::Dependency)
    return dependency_step(*cause.package, cause.as<DependencyDirective>());
  Step step{cause.kind,       cause.package != nullptr ? cause.package->name : "",
            cause.directive,  cause.directive != nullptr ? cause.directive->call : Place(),
            words_for(cause), std::string(cause.name)};
  if (cause.kind == Kind::OnlyIf) word_only_if(*cause.package, step);
  if (cause.kind == Kind::NoVersions) step.place = cause.package->recipe->class_name;
  if (step.place && is_built_in_file(*step.place.file)) step.place = {};
  return step;
}

}  // namespace spacklint::solve
