#include "lint/api/packages.h"
#include "lint/edit/editor.h"
#include "lint/python/nodes.h"
#include "lint/recipe/module.h"
#include "lint/spec/compilers.h"
#include "rules/rule.h"
#include "rules/support/names.h"

namespace spacklint::rules::wrong_dependency_type {
namespace {

/// The standard base class of a package for Python, R or Perl; empty for any other.
std::string_view interpreted_kind(const Outline& recipe) {
  for (const std::string_view name : {"PythonPackage", "RPackage", "PerlPackage"}) {
    if (recipe.exports.classes.has(name)) return name;
  }
  return {};
}

/// Whether `name` is a module in the recipe's own language that has nothing to link to, and that no
/// directive makes a run dependency.
bool is_module_without_run(const LinkSubject& subject, std::string_view name) {
  const Recipe& recipe = subject.recipe;
  if (interpreted_kind(recipe).empty()) return false;
  const Outline* module = subject.view.outline_of(name);
  return module != nullptr && interpreted_kind(*module) == interpreted_kind(recipe) &&
         !has_compiled_parts(*module) &&
         std::ranges::none_of(recipe.edges, [&](const Outline::Edge& edge) {
           return edge.name == name && (edge.types & kRun) != 0;
         });
}

/// Whether the line has no type of its own, and shares that of a block with a module of Python, R
/// or Perl.
bool takes_types_of_modules(const Recipe& recipe, const DependencyDirective& line) {
  return !interpreted_kind(recipe).empty() && !contains(line.call.text(), "type") &&
         std::ranges::any_of(
             recipe.syntax->nodes_of(python::Kind::With), [&](const python::Node& block) {
               return block.span.contains(line.site.span) &&
                      contains(recipe.syntax->text(block[0]), "type") &&
                      std::ranges::any_of(
                          recipe.dependencies, [&](const DependencyDirective* other) {
                            return recipe.owns(*other) && block.span.contains(other->site.span) &&
                                   !is_language(other->name());
                          });
             });
}

/// Whether the line itself has "link" in its `type=`, which is deliberate for a module whose
/// headers are included.
bool asks_to_link(const Recipe& recipe, const DependencyDirective& line) {
  return std::ranges::any_of(recipe.syntax->nodes_of(python::Kind::String), [&](const auto& node) {
    return line.site.span.contains(node.span) && content_of(*recipe.syntax, node) == "link";
  });
}

/// Whether the recipe asks for the static libraries, as in `spec["libxc:static"]`. Those need no
/// RPATH.
bool links_statically(const Recipe& recipe, std::string_view name) {
  return std::ranges::any_of(recipe.syntax->nodes_of(python::Kind::String), [&](const auto& node) {
    const std::string_view query = content_of(*recipe.syntax, node);
    return query.starts_with(fmt::format("{}:", name)) && contains(query, "static");
  });
}

/// Whether the line's condition has `platform=windows`. Windows has no RPATHs, so a needless link
/// dependency does little harm there.
bool is_for_windows(const DependencyDirective& line) {
  return std::ranges::any_of(line.when.parts, [](const SpecText& part) {
    const Setting* platform =
        part.spec() != nullptr ? part.spec()->setting(Setting::Kind::Platform) : nullptr;
    return platform != nullptr && platform->value == "windows";
  });
}

void offer_types(const Subject& subject, const DependencyDirective& line, unsigned types,
                 Finding& finding) {
  subject.offer_edits(finding, Applicability::Unsafe,
                      [&](RecipeEditor& editor) { editor.set_types(line, types); });
}

void check_libraries(LinkSubject& subject) {
  const Recipe& recipe = subject.recipe;
  if (!recipe.knows(kDependencies)) return;
  for (const SpecUse& use : subject.methods().uses) {
    if (use.kind != SpecUse::Kind::Libraries || use.site.file != recipe.file) continue;
    // A run environment may name libraries that the package loads by itself.
    if (use.entry->name.ends_with("run_environment")) continue;
    const std::string_view name = use.receiver.name;
    const DependencyDirective* first = nullptr;
    bool is_served = is_language(name);
    for (const DependencyDirective* each : recipe.dependencies_on(name)) {
      // Two kinds of dependency need no link type. A test dependency is used by nothing that is
      // installed, and an extension is loaded by a program that already has the libraries.
      is_served = is_served || (each->types & (kLink | kTest)) != 0 || each->is_extension;
      if (first == nullptr && recipe.owns(*each)) first = each;
    }
    if (first == nullptr || is_served || links_statically(recipe, name)) continue;
    Finding& finding = subject.report(
        *first->spec.text, first->site,
        fmt::format("the libraries of {} are used, but it is no link dependency", name),
        "add \"link\" to the types, or the package gets no RPATH to them");
    relate(finding, use.site, "used here");
    offer_types(subject, *first, first->types | kLink, finding);
  }
}

void check(LinkSubject& subject) {
  check_libraries(subject);
  const Recipe& recipe = subject.recipe;
  for (const DependencyDirective* dependency : recipe.dependencies) {
    const std::string_view name = dependency->name();
    const std::uint8_t types = dependency->types;
    if (types == kBuild || types == kAnyType || !recipe.owns(*dependency)) continue;
    const bool links_only = (types & (kLink | kRun)) == kLink;
    const auto report = [&](unsigned meant, std::string message, std::string help) {
      Finding& finding = subject.report(*dependency->spec.text, dependency->site,
                                        std::move(message), std::move(help));
      if (is_for_windows(*dependency)) finding.severity = Severity::Note;
      offer_types(subject, *dependency, meant | (types & (kRun | kTest)), finding);
      return &finding;
    };
    if ((is_language(name) || is_gpu_language(name)) && (types & kLink) != 0) {
      report(kBuild, fmt::format("the compiler for {} becomes a link dependency", name),
             "write type=\"build\"");
    } else if (is_language(name) && types == kRun && !is_bundle(recipe) &&
               std::ranges::none_of(recipe.dependencies, [&](const auto* other) {
                 return is_language(other->name()) && (other->types & kBuild) != 0;
               })) {
      report(kBuild, fmt::format("the build gets no compiler for {}", name),
             "add \"build\" to the types");
    } else if (is_language(name) && types == (kBuild | kRun) &&
               takes_types_of_modules(recipe, *dependency)) {
      offer_types(
          subject, *dependency, kBuild,
          subject.report(*dependency->spec.text, dependency->site,
                         fmt::format("the block makes the compiler for {} a run dependency", name),
                         "write type=\"build\", unless the installed package compiles code"));
    } else if (links_only && api::is_listed_as("build-tool", name) && !is_bundle(recipe)) {
      Finding* finding =
          report(kBuild, fmt::format("the tool {} becomes a link dependency", name),
                 "write type=\"build\", and add \"run\" if the installed package uses it");
      if (asks_to_link(recipe, *dependency)) finding->severity = Severity::Note;
      finding->cause = recipe.name;
    } else if (links_only && is_module_without_run(subject, name)) {
      std::string message =
          fmt::format("the module {} becomes a link dependency, and not one to run with", name);
      if (!asks_to_link(recipe, *dependency)) {
        report(kBuild | kRun, std::move(message), R"(write type=("build", "run"))")->cause =
            recipe.name;
      } else if (interpreted_kind(recipe) == "PerlPackage") {
        // A Perl module has no headers to link to. Most lines with these types name a module that
        // only the build or the tests need, so there is no one right fix.
        subject
            .report(
                *dependency->spec.text, dependency->site, std::move(message),
                R"(write "run" for "link" if the installed package uses it, and otherwise drop "link")")
            .severity = Severity::Note;
      }
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "wrong-dependency-type",
                           .topic = "declarations",
                           .severity = Severity::Warning,
                           .summary = "A dependency whose type does not fit its use",
                           .explanation = R"(
Without `type=`, a dependency is of the types build and link. A tool or a compiler then enters
the package's RPATHs, views and binary caches, and every package in the graph must share that one
build of it. A module of Python, R or Perl is then not on the installed package's search path. A
line that spells out "link" is taken as deliberate: it gets only a note for a tool or in a Perl
package, and is not reported for other modules. Also reported are a language that is only a run
dependency, which gives the build no compiler, and a package whose `libs` a method reads although
it is no link dependency, unless the method asks for the static libraries. A line for Windows
alone gets a note, and so do tools and modules at a site that leaves their type out in three
recipes or more. The unsafe fix writes the types.)",
                           .wrong = R"(depends_on("cmake@3.16:"))",
                           .right = R"(depends_on("cmake@3.16:", type="build"))"},
                          check};

}  // namespace spacklint::rules::wrong_dependency_type
