#include "lint/edit/editor.h"
#include "lint/facts/condition.h"
#include "rules/rule.h"

namespace spacklint::rules::missing_autotools {
namespace {

bool is_from_git(const VersionDirective* version) {
  return version->checksums().empty() &&
         (version->argument("branch") != nullptr || version->argument("tag") != nullptr ||
          version->argument("commit") != nullptr);
}

void check_forced(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  const python::Class& package = recipe.evaluated->any();
  const auto [forced, definer] = package.find("force_autoreconf");
  if (forced == nullptr || forced->value.as_bool() != true || definer != &package ||
      subject.symbols().defines_function("autoreconf"))
    return;
  std::vector<std::string_view> missing = {"autoconf", "automake", "libtool"};
  std::erase_if(missing, [&](std::string_view tool) { return recipe.may_depend_on(tool); });
  for (const ClassMember& member : members_in(*recipe.syntax, package.node.back())) {
    if (member.name != "force_autoreconf" || missing.empty()) continue;
    Finding& finding =
        subject.report(member.place,
                       fmt::format("autoreconf is forced, but the recipe does not depend on {}",
                                   fmt::join(missing, ", ")),
                       R"(add each with type="build")");
    subject.offer_edits(finding, Applicability::Unsafe, [&](RecipeEditor& editor) {
      for (const std::string_view tool : missing) editor.add_dependency(tool, "", kBuild);
    });
  }
}

void check_git_versions(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  const auto lines = recipe.dependencies_on("autoconf");
  // The check applies only if the recipe has its own `autoreconf` method, which shows that its git
  // versions have no `configure`.
  if (lines.empty() || !subject.symbols().defines_function("autoreconf") ||
      !recipe.owns(*lines[0]) || lines[0]->when.parts.empty() ||
      std::ranges::any_of(lines, [](const DependencyDirective* line) {
        return line->when.partly_unknown || asks_beside_versions(line->when);
      }))
    return;
  const auto has_tools = [&](const VersionDirective* version) {
    return std::ranges::any_of(lines, [&](const DependencyDirective* line) {
      return versions_where(line->when).contains(version->version);
    });
  };
  // If a version from an archive gets autoconf too, the tools are needed for some other reason than
  // a missing `configure`.
  if (std::ranges::none_of(recipe.versions, has_tools) ||
      std::ranges::any_of(recipe.versions, [&](const VersionDirective* each) {
        return has_tools(each) && !is_from_git(each);
      }))
    return;
  for (const VersionDirective* version : recipe.versions) {
    if (!is_from_git(version) || has_tools(version) || version->is_set("deprecated")) continue;
    relate(subject.report(
               *lines[0]->when.parts[0].text, lines[0]->when.parts[0].text->origin,
               fmt::format("{} comes from git too, but gets no autoconf to make its configure",
                           version->name->value),
               "widen the condition, unless git has a configure for it"),
           version->site, "the version");
  }
}

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  const auto systems = recipe.definitions_of("build_system");
  if (!recipe.knows(kDependencies) || !recipe.exports.classes.has("AutotoolsPackage") ||
      (!systems.empty() && systems.back()->values.size() > 1))
    return;
  check_forced(subject);
  check_git_versions(subject);
}

}  // namespace

extern const Rule rule = {{.name = "missing-autotools",
                           .topic = "methods",
                           .severity = Severity::Warning,
                           .needs_every_line = true,
                           .summary = "A build that must run autoreconf, without the tools for it",
                           .explanation = R"x(
Spack runs autoreconf if the recipe sets `force_autoreconf`, or if the sources have no `configure`,
and stops unless autoconf, automake and libtool are dependencies. The rule reports a recipe that
sets `force_autoreconf` and lacks one of these tools. In a recipe with its own `autoreconf` method,
it also reports a version from git that does not depend on autoconf, if other versions from git do
and no version from an archive does.)x",
                           .wrong = R"x(force_autoreconf = True)x",
                           .right = R"x(
force_autoreconf = True
depends_on("autoconf", type="build")
depends_on("automake", type="build")
depends_on("libtool", type="build"))x"},
                          check};

}  // namespace spacklint::rules::missing_autotools
