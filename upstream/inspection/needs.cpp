#include "upstream/inspection/needs.h"

#include "lint/base/strings.h"
#include "lint/solve/spack_defaults.h"
#include "upstream/inspection/package_names.h"
#include "upstream/python/requirement.h"

namespace spacklint::upstream {
namespace {

using Kind = Need::Kind;
using Lines = std::vector<const DependencyDirective*>;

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

void visit_need(const Inspection& inspection, const Configuration& configuration, const Need& need,
                const std::function<void(const Want&)>& visit) {
  const Recipe& recipe = inspection.recipe;
  const std::string package = package_for(need, inspection.index);
  if (package.empty() || !recipe.knows(kDependencies) ||
      !has_extra(inspection, configuration, need) ||
      (need.kind == Kind::Language && recipe.dialect != Dialect::Current) ||
      (need.kind == Kind::Library ? may_meet(recipe.name, need, inspection.index)
                                  : package == recipe.name))
    return;
  if (need.kind != Kind::PythonModule) return visit({configuration, need, package});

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
      visit({with_python, need, package});
  }
  if (last.empty() && marker_holds(need.marker, {}) == Truth::Yes)
    visit({configuration, need, package});
}

}  // namespace

void for_each_want(const Inspection& inspection, bool (*test)(const Need&),
                   const std::function<void(const Want&)>& visit) {
  for (const Build& build : inspection.builds) {
    for (const auto& [configuration, configured] : build.configurations) {
      for (const Need& need : configured->needs) {
        if (need.is_certain && test(need)) visit_need(inspection, *configuration, need, visit);
      }
    }
  }
}

Walk walk_below(const Index& index, const Lines& lines) {
  const auto keep_preferred = [](auto& providers) {
    providers.resize(std::min<std::size_t>(providers.size(), 1));
  };
  Walk walk(index, {.types = kLink | kRun,
                    .takes_defaults = true,
                    .choose_providers = keep_preferred,
                    .ends_at = is_language});
  for (const DependencyDirective* line : lines) walk.add(*line);
  return walk;
}

bool is_unmet(const Inspection& inspection, const Want& want) {
  const Need& need = want.need;
  if (!lines_on(inspection, want.configuration, want.package, Truth::Maybe).empty()) return false;
  Lines lines = inspection.recipe.dependencies;
  std::erase_if(lines, [&](const DependencyDirective* line) {
    return line->name().empty() || line->types == kTest ||
           want.configuration.applies(*line) == Truth::No;
  });
  const auto meets_it = [&](std::string_view name) {
    return may_meet(name, need, inspection.index);
  };
  if (std::ranges::any_of(lines, meets_it, &DependencyDirective::name)) return false;
  // A build backend brings what it runs with, and a library is found wherever it is linked.
  const bool may_be_below = need.kind == Kind::Library ||
                            (need.types == kBuild && need.kind != Kind::Tool) ||
                            want.package == "pkgconfig";
  if (!may_be_below) return true;
  Walk walk = walk_below(inspection.index, lines);
  while (const Walk::Stop* stop = walk.step()) {
    if (stop->is_unknown || meets_it(stop->name)) return false;
  }
  return true;
}

Lines lines_on(const Inspection& inspection, const Configuration& configuration,
               std::string_view package, Truth least) {
  const auto all = inspection.recipe.dependencies_on(package);
  Lines lines(all.begin(), all.end());
  std::erase_if(lines, [&](const DependencyDirective* line) {
    return line->types == kTest || configuration.meets(line->when) < least ||
           (line->hosts & kDefaultHost) == 0;
  });
  std::ranges::stable_sort(lines, std::greater(), [&](const DependencyDirective* line) {
    const VersionList& versions = line->spec.spec()->versions;
    return std::tuple(inspection.recipe.owns(*line), versions.is_constrained(),
                      versions.ranges().empty() ? VersionKey() : versions.ranges()[0].low);
  });
  return lines;
}

std::vector<const VersionDirective*> allowed_versions(const Inspection& inspection,
                                                      const Configuration& configuration,
                                                      std::string_view package) {
  const PackageFacts* recipe = inspection.index.facts(package);
  if (recipe == nullptr) return {};
  const Lines lines = lines_on(inspection, configuration, package, Truth::Maybe);
  std::vector<const VersionDirective*> versions = recipe->versions_on(kDefaultHost);
  std::erase_if(versions, [&](const VersionDirective* each) {
    return std::ranges::any_of(each->version.text(), is_letter) ||
           numbers_of(each->version.text()).empty() ||
           std::ranges::any_of(lines, [&](const auto* line) {
             return !line->spec.spec()->versions.contains(each->version);
           });
  });
  std::ranges::sort(versions, std::greater(), &VersionDirective::version);
  return versions;
}

}  // namespace spacklint::upstream
