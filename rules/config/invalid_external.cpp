#include "lint/solve/externals.h"
#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::invalid_external {
namespace {

using config::External;

void check_spec(LinkedConfigSubject& subject, const External& external) {
  const Spec* spec = external.spec->spec();
  if (spec == nullptr) return;
  const Place place = external.spec->node->place;
  const std::string_view owner = external.owner->text.value;
  const solve::Catalog* catalog = subject.catalog;
  const bool is_current = subject.contents.target.failing(api::kBefore1) != 0;
  // An external that is listed under a virtual names a provider, and not the virtual itself.
  const bool may_be_virtual = catalog == nullptr || catalog->index.is_virtual(owner) ||
                              (!catalog->index.has_recipe(owner) && !catalog->is_complete());
  const std::string_view version = external.spec->part(spec->version_span);
  if (spec->name.empty() || (spec->name != owner && !may_be_virtual)) {
    subject.report(place, fmt::format("this external of {0} does not name {0}", owner)).cause =
        owner;
  } else if (is_current && (version.empty() || version.find_first_of(":,") != std::string::npos)) {
    subject.report(place, fmt::format("this external of {} has no one version", owner),
                   "give its spec one exact version, or else Spack ignores this external");
  }
}

void check_dependencies(LinkedConfigSubject& subject, const External& external) {
  const auto with_id = [&](std::string_view id) { return subject.contents.external_with_id(id); };
  const yaml::Node& own = (*external.entry)["id"];
  if (const yaml::Node& first =
          own.text.value.empty() ? own : (*with_id(own.text.value)->entry)["id"];
      &first != &own && first.place.file == own.place.file) {
    Finding& finding =
        subject.report(own.place, fmt::format("two externals have the id '{}'", own.text.value));
    finding.severity = Severity::Error;
    relate(finding, first.place, "this is the other");
  }
  for (const yaml::Node* dependency : (*external.entry)["dependencies"].items) {
    const yaml::Node& id = (*dependency)["id"];
    if (id && subject.configuration.is_complete() && with_id(id.text.value) == nullptr)
      subject.report(id.place, fmt::format("no external has the id '{}'", id.text.value));
  }
}

void check_compiler(LinkedConfigSubject& subject, const External& external) {
  if (subject.catalog == nullptr || subject.contents.target.failing(api::kBefore1) == 0 ||
      external.has_programs())
    return;
  const solve::Package& package = subject.catalog->package(external.owner->text.value);
  const auto compiles_with_it = [&](const config::SpecUse& use) {
    const Spec* spec = use.string->spec();
    return spec != nullptr && std::ranges::any_of(spec->dependencies, [&](const Spec& each) {
             return each.direct && each.name == package.name;
           });
  };
  // This is a fault only if some spec uses the package as a compiler, with `%`. Otherwise the
  // external may be there only for its libraries.
  if (!package.is_compiler() || std::ranges::none_of(subject.contents.uses(), compiles_with_it))
    return;
  subject.report(external.spec->node->place, "Spack cannot compile with this external",
                 "name its programs under `extra_attributes: compilers:`");
}

/// Reports an external compiler whose variants and whose programs under `compilers` give different
/// languages. The solver goes by the variants and the build by the programs, so they must agree.
void check_languages(LinkedConfigSubject& subject, const External& external) {
  const yaml::Node& programs = external.programs();
  if (subject.catalog == nullptr || !subject.contents.is_at_least("1.0") ||
      programs.kind != yaml::Node::Kind::Map || external.spec->spec() == nullptr)
    return;
  const solve::Package& package = subject.catalog->package(solve::package_of(external));
  if (!package.is_compiler() || !package.recipe->knows(kProvides)) return;
  const solve::ListedExternal listed(external, package, subject.contents,
                                     solve::ListedExternal::Completion::Defaults);
  std::vector<std::string_view> unprovided;
  std::vector<std::string_view> lacking;
  for (const std::string_view language : {"c", "cxx", "fortran"}) {
    Truth is_provided = Truth::No;
    // A language that the recipe always provides is not reported, since no variant could turn it
    // off.
    bool is_optional = contains(package.provides, language);
    for (const ProvidesDirective* line : package.recipe->provides) {
      if (line->spec.spec() == nullptr || line->spec.spec()->name != language) continue;
      is_provided = either(is_provided, listed.applies(*line, *package.recipe));
      is_optional = is_optional && asks_beside_versions(line->when);
    }
    const bool has_program =
        programs[language].is_string() && programs[language].text.value != "None";
    if (is_optional && is_provided == (has_program ? Truth::No : Truth::Yes))
      (has_program ? unprovided : lacking).push_back(language);
  }
  if (!lacking.empty()) {
    subject.report(external.spec->node->place,
                   fmt::format("this compiler provides {}, but names no program for that, so Spack "
                               "will choose it and then fail to build",
                               fmt::join(lacking, " and ")),
                   "add the program under `compilers`, or turn the language off in the spec");
  } else if (!unprovided.empty()) {
    subject.report(external.spec->node->place,
                   fmt::format("this compiler names a program for {}, but its variants do not "
                               "provide that, so Spack will not use it",
                               fmt::join(unprovided, " and ")),
                   "turn the language on in the spec, or list that program's own package");
  }
}

void check(LinkedConfigSubject& subject) {
  for (const External& external : subject.contents.externals()) {
    const yaml::Node& entry = *external.entry;
    if (entry.kind != yaml::Node::Kind::Map) continue;
    const auto is_about_its_keys = [&](const config::Violation& violation) {
      return std::ranges::count(entry.entries, violation.node, &yaml::Node::Entry::key) > 0;
    };
    if (!entry["prefix"] && entry["modules"].items.empty() &&
        std::ranges::none_of(subject.violations(), is_about_its_keys)) {
      subject.report(external.spec->node->place, "this external has neither a prefix nor modules",
                     "Spack does not take it for an external");
    }
    check_spec(subject, external);
    check_compiler(subject, external);
    check_languages(subject, external);
    check_dependencies(subject, external);
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "invalid-external",
                                   .topic = kConfigTopic,
                                   .severity = Severity::Warning,
                                   .summary = "An external that Spack cannot use as it is written",
                                   .explanation = R"(
The external has neither a prefix nor modules, lacks an exact version, names another package, or
depends on an `id` that no external has. Spack silently ignores most such externals, and builds the
package. Two externals with one `id` are an error. A compiler is reported if it is asked for with
`%` and lists no programs, or if the languages that its variants provide are not those that it has
programs for.)",
                                   .wrong = R"(
packages:
  cmake:
    externals:
    - spec: cmake@3.25.1)",
                                   .right = R"(
packages:
  cmake:
    externals:
    - spec: cmake@3.25.1
      prefix: /usr)"},
                          .check = check};

}  // namespace spacklint::rules::invalid_external
