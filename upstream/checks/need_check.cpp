#include <fmt/format.h>

#include <set>

#include "lint/base/strings.h"

#include "lint/repo/walk.h"
#include "lint/solve/spack_defaults.h"
#include "upstream/checks/checks.h"
#include "upstream/checks/package_names.h"
#include "upstream/checks/range_check.h"
#include "upstream/metadata/python_requirement.h"
#include "upstream/recipe/build_folder.h"
#include "upstream/rules.h"

namespace spacklint::upstream {
namespace {

using Kind = Need::Kind;

std::vector<const DependencyDirective*> possible_lines(const Inspection& inspection,
                                                       const Configuration& configuration) {
  std::vector<const DependencyDirective*> lines = inspection.recipe.dependencies;
  std::erase_if(lines, [&](const DependencyDirective* line) {
    return line->name().empty() || line->types == kTest ||
           configuration.applies(*line) == Truth::No;
  });
  return lines;
}

/// Whether something that the dependencies link or run with by default may meet the need.
bool is_met_below(const Inspection& inspection,
                  const std::vector<const DependencyDirective*>& lines, const Need& need) {
  const auto keep_preferred = [](auto& providers) {
    providers.resize(std::min<std::size_t>(providers.size(), 1));
  };
  Walk walk(inspection.index, {.types = kLink | kRun,
                               .takes_defaults = true,
                               .choose_providers = keep_preferred,
                               .ends_at = is_language});
  for (const DependencyDirective* line : lines) walk.add(*line);
  while (const Walk::Stop* stop = walk.step()) {
    if (stop->is_unknown || may_meet(stop->name, need, inspection.index)) return true;
  }
  return false;
}

void report_missing(Inspection& inspection, const Configuration& configuration, const Need& need,
                    const std::string& package) {
  const Recipe& recipe = inspection.recipe;
  const bool is_language = need.kind == Kind::Language;
  const auto own = std::ranges::find_if(recipe.dependencies, [&](const DependencyDirective* line) {
    return recipe.owns(*line) && line->name() == package;
  });
  std::string spec = inspection.spec_of(configuration);
  if (configuration.python != nullptr &&
      (contains(need.marker, "python") || own != recipe.dependencies.end()))
    spec += " ^python@" + configuration.python->text();
  const std::string_view language = package == "c" ? "C" : package == "cxx" ? "C++" : "Fortran";
  Finding* finding = inspection.report(
      is_language ? kMissingLanguage : kMissingDependency,
      own != recipe.dependencies.end() ? (*own)->site : inspection.version.site, package,
      is_language
          ? fmt::format("{} is built with {}, but does not depend on {}", spec, language, package)
          : fmt::format("{} needs {}, but does not depend on {}", spec, need.name, package));
  if (finding == nullptr) return;
  inspection.relate(*finding, need.line, is_language ? "enabled here" : "asked for here");
  if (contains(need.marker, "python")) return;
  const std::string line = dependency_line(inspection, configuration, need, package);
  finding->help = "add " + line;
  inspection.offer_line(*finding, line);
}

void check_in(Inspection& inspection, const Configuration& configuration, const Need& need,
              const std::string& package) {
  const auto lines = possible_lines(inspection, configuration);
  const auto has = [&](auto is_it) {
    return std::ranges::any_of(lines, [&](const auto* line) { return is_it(line->name()); });
  };
  if (has([&](std::string_view name) { return name == package; }))
    return check_range(inspection, configuration, need, package);
  if (has([&](std::string_view name) { return may_meet(name, need, inspection.index); })) return;
  // A build backend brings what it runs with, and a library is found wherever it is linked.
  const bool may_be_below = need.kind == Kind::Library ||
                            (need.is_for_build && need.kind != Kind::Tool) ||
                            package == "pkgconfig";
  if (!may_be_below || !is_met_below(inspection, lines, need))
    report_missing(inspection, configuration, need, package);
}

/// Whether the configuration has the variant that is named after the need's extra, if it has one.
bool has_extra(const Inspection& inspection, const Configuration& configuration, const Need& need) {
  // A variant with one of these names seldom means all that upstream's developers use.
  if (is_one_of(need.extra, {"dev", "doc", "docs", "examples", "test", "tests"})) return false;
  return need.extra.empty() ||
         std::ranges::any_of(inspection.recipe.variant_names(), [&](std::string_view name) {
           return normal_name(name) == normal_name(need.extra) &&
                  configuration.values_of(name) == std::vector<std::string_view>{"True"};
         });
}

}  // namespace

void check_need(Inspection& inspection, const Configuration& configuration, const Need& need) {
  const Recipe& recipe = inspection.recipe;
  const std::string package = package_for(need, inspection.index);
  if (package.empty() || !recipe.knows(kDependencies) ||
      !has_extra(inspection, configuration, need) ||
      (need.kind == Kind::Language && recipe.dialect != Dialect::Current) ||
      (need.kind == Kind::Library ? may_meet(recipe.name, need, inspection.index)
                                  : package == recipe.name))
    return;
  if (need.kind != Kind::PythonModule) return check_in(inspection, configuration, need, package);

  // The recipe's lines, and the marker, may both differ from one release of Python to the next.
  Numbers last;
  for (const VersionDirective* python : allowed_versions(inspection, configuration, "python")) {
    const Numbers numbers = numbers_of(python->version.text());
    if (python->is_set("deprecated") || numbers.size() < 2 ||
        (!last.empty() && last[0] == numbers[0] && last[1] == numbers[1]))
      continue;
    Configuration with_python = configuration;
    with_python.python = &python->version;
    if (marker_holds(need.marker, last = numbers) == Truth::Yes && with_python.is_valid())
      check_in(inspection, with_python, need, package);
  }
  if (last.empty() && marker_holds(need.marker, {}) == Truth::Yes)
    check_in(inspection, configuration, need, package);
}

void check_configure_script(Inspection& inspection, const Configuration& configuration,
                            std::string_view folder) {
  const Recipe& recipe = inspection.recipe;
  const std::string source = path_within(folder, "configure.ac");
  if (!inspection.files.lacks(path_within(folder, "configure")) || !recipe.knows(kDependencies) ||
      overrides(recipe, "configure_abs_path") || overrides(recipe, "phases"))
    return;
  const auto lines = possible_lines(inspection, configuration);
  std::vector<std::string> lacking;
  for (const char* tool : {"autoconf", "automake", "libtool"}) {
    if (std::ranges::count(lines, tool, &DependencyDirective::name) == 0)
      lacking.emplace_back(tool);
  }
  // A recipe's own `autoreconf` needs Autoconf, unless the script is not made from its sources.
  if (overrides(recipe, "autoreconf"))
    std::erase_if(lacking, [&](const auto& tool) {
      return tool != "autoconf" || !inspection.files.has(source);
    });
  if (lacking.empty()) return;
  Finding* finding = inspection.report(
      kMissingConfigure, inspection.version.site, "",
      fmt::format("{} has no configure script, and does not depend on {} to make one",
                  inspection.spec_of(configuration), some_of(lacking)));
  if (finding == nullptr || !inspection.files.has(source)) return;
  inspection.relate(*finding, {source}, "the script's source");
  for (const std::string& tool : lacking)
    inspection.offer_line(*finding,
                          dependency_line(inspection, configuration,
                                          {.kind = Kind::Tool, .is_for_build = true}, tool));
}

}  // namespace spacklint::upstream
