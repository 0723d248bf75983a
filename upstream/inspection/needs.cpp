#include "upstream/inspection/needs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include "lint/base/strings.h"
#include "lint/solve/spack_defaults.h"
#include "upstream/inspection/package_names.h"
#include "upstream/inspection/ranges.h"
#include "upstream/python/requirement.h"

namespace spacklint::upstream {
namespace {

using Kind = Need::Kind;

bool is_linux(std::size_t host) { return (kLinuxHosts >> host & 1U) != 0; }

/// Whether the need applies as far as Python's extras go: it belongs to no extra, or the variant
/// named after its extra is on.
bool has_extra(const Inspection& inspection, const Configuration& configuration, const Need& need) {
  // Ignore these extras, since a variant of the same name seldom means all that upstream's
  // developers use.
  if (is_one_of(need.extra, {"dev", "doc", "docs", "examples", "test", "tests"})) return false;
  return need.extra.empty() ||
         std::ranges::any_of(inspection.recipe.variant_names(), [&](std::string_view name) {
           return normal_name(name) == normal_name(need.extra) &&
                  configuration.values_of(name) == std::vector<std::string_view>{"True"};
         });
}

/// Copies of the configuration, one for each Python series that both the recipe and upstream allow,
/// each with that series' newest release. The recipe's lines and upstream's markers may both differ
/// between series.
std::vector<Configuration> with_each_python(const Inspection& inspection,
                                            const Configuration& configuration,
                                            const Metadata& metadata) {
  const PackageFacts* python = inspection.index.facts("python");
  if (python == nullptr) return {configuration};
  std::vector<Configuration> all;
  Allowance allowance(inspection, configuration, "python");
  Numbers last;
  for (const auto& [directive, release] : releases_of(*python, Numbering::Python)) {
    Numbers series = release.numbers;
    series.resize(2);
    const auto refuses = [&, &version = release](const Need& need) {
      return need.name == "python" && need.is_certain && !need.bounds.allows(version);
    };
    if (series == last || directive->is_set("deprecated") ||
        allowance.allows(directive->version) == Truth::No ||
        std::ranges::any_of(metadata.needs, refuses))
      continue;
    last = series;
    all.emplace_back(configuration).python = &directive->version;
  }
  if (all.empty()) all.push_back(configuration);
  return all;
}

void visit_where_marker_holds(const Want& want, const std::function<void(const Want&)>& visit) {
  const std::string& marker = want.need.marker;
  const Version* version = want.configuration.python;
  const Numbers python = version != nullptr ? numbers_of(version->text()) : Numbers();
  if (!contains(marker, "machine")) {
    if (marker_holds(marker, python) == Truth::Yes) visit(want);
    return;
  }
  Configuration on_host = want.configuration;
  for (std::size_t host = 0; is_linux(host); ++host) {
    on_host.host = host;
    if (marker_holds(marker, python, kHosts[host]) == Truth::Yes && on_host.is_valid())
      visit({on_host, want.need, want.package, want.metadata});
  }
}

/// Writes sorted minor versions of Python 3 as a list of Spack's ranges, such as `3.8:3.10`. A
/// range that reaches `last` is left open.
std::string python_ranges(const std::vector<long>& minors, long last) {
  std::vector<std::string> ranges;
  for (std::size_t from = 0, to = 0; from < minors.size(); from = ++to) {
    while (to + 1 < minors.size() && minors[to + 1] == minors[to] + 1) ++to;
    const std::string low = minors[from] == 0 ? "" : fmt::format("3.{}", minors[from]);
    const std::string high = minors[to] == last ? "" : fmt::format("3.{}", minors[to]);
    ranges.push_back(low == high ? low : fmt::format("{}:{}", low, high));
  }
  return fmt::format("{}", fmt::join(ranges, ","));
}

/// The kind of need that a dependency line stands for, if upstream's metadata lists every need of
/// that kind. Otherwise nothing.
std::optional<Kind> listed_kind(const DependencyDirective& line, const Configuration& configuration,
                                const Recipe& recipe) {
  const std::string_view system = configuration.build_system();
  const std::string_view name = line.name();
  // Skip build-only dependencies and setuptools, since upstream seldom lists what a build imports,
  // or what an old script takes from setuptools.
  if ((line.types & kRun) == 0 || name == "py-setuptools") return std::nullopt;
  if (system == "python_pip" && name.starts_with("py-")) return Kind::PythonModule;
  if (system == "perl" && name.starts_with("perl-")) return Kind::PerlModule;
  if (recipe.may_depend_on("r") && name.starts_with("r-")) return Kind::RPackage;
  return std::nullopt;
}

}  // namespace

void for_each_want(const Inspection& inspection, bool (*test)(const Need&),
                   const std::function<void(const Want&)>& visit) {
  const Recipe& recipe = inspection.recipe;
  if (!recipe.knows(kDependencies)) return;
  // The package for each need's kind and name. The value is unset for a need that takes no
  // dependency, such as one that comes with the system.
  std::map<std::pair<Kind, std::string_view>, std::optional<std::string>> packages;
  const auto package_of = [&](const Need& need) -> const std::optional<std::string>& {
    const auto [entry, is_new] = packages.try_emplace({need.kind, need.name});
    if (!is_new || comes_with_the_system(need) ||
        (need.kind == Kind::Language && recipe.dialect != Dialect::Current))
      return entry->second;
    std::string package = package_for(need, recipe, inspection.index);
    const bool is_itself =
        package == recipe.name ||
        (!recipe.may_depend_on(package) && may_meet(recipe.name, need, package, inspection.index));
    if (!is_itself) entry->second = std::move(package);
    return entry->second;
  };
  for (const Build& build : inspection.builds) {
    for (const auto& [configuration, metadata] : build.configurations) {
      std::vector<Configuration> pythons;
      for (const Need& need : metadata->needs) {
        if (!need.is_certain || need.types == kTest || !test(need) ||
            !has_extra(inspection, *configuration, need))
          continue;
        const std::optional<std::string>& package = package_of(need);
        if (!package) continue;
        if (need.kind != Kind::PythonModule && need.marker.empty()) {
          visit({*configuration, need, *package, metadata.get()});
          continue;
        }
        if (pythons.empty()) pythons = with_each_python(inspection, *configuration, *metadata);
        for (const Configuration& each : pythons)
          visit_where_marker_holds({each, need, *package, metadata.get()}, visit);
      }
    }
  }
}

bool is_unmet(const Inspection& inspection, const Want& want) {
  const Need& need = want.need;
  if (!want.package.empty() &&
      !lines_on(inspection, want.configuration, want.package, Truth::Maybe).empty())
    return false;
  const auto meets_it = [&](std::string_view name) {
    return may_meet(name, need, want.package, inspection.index);
  };
  const Lines lines = lines_in(inspection, want.configuration);
  if (std::ranges::any_of(lines, meets_it, &DependencyDirective::name)) return false;
  const auto lies_below = [&](const Lines& from, std::uint8_t types) {
    Walk walk = walk_below(inspection.index, from, types);
    while (const Walk::Stop* stop = walk.step()) {
      if (stop->is_unknown || meets_it(stop->name)) return true;
    }
    return false;
  };
  // Indirect dependencies count too. Spack lets a build see the link dependencies of its link
  // dependencies, and the run dependencies of any of its dependencies.
  Lines linked = lines;
  std::erase_if(linked, [](const DependencyDirective* line) { return (line->types & kLink) == 0; });
  const bool is_program = need.kind == Kind::Tool || want.package == "pkgconfig";
  if ((is_program || need.kind == Kind::Library) && lies_below(linked, kLink)) return false;
  const bool may_be_run = is_program || need.kind == Kind::PerlModule ||
                          (need.kind == Kind::PythonModule && need.types == kBuild);
  return !may_be_run || !lies_below(lines, kRun);
}

Lines dropped_lines(const Inspection& inspection) {
  const Recipe& recipe = inspection.recipe;
  Lines dropped;
  for (const Build& build : inspection.builds) {
    const Configuration& configuration = *build.configurations[0].first;
    if (!build.first().is_complete) continue;
    const std::vector<Configuration> pythons =
        with_each_python(inspection, configuration, build.first());
    for (const DependencyDirective* line : recipe.dependencies) {
      const std::optional<Kind> kind = listed_kind(*line, configuration, recipe);
      // A line under a variant is often for a feature that upstream does not list.
      const auto names_a_variant = [](const SpecText& part) {
        return part.spec() == nullptr || !part.spec()->variants.empty();
      };
      const auto has_it = [&](const Configuration& each) {
        return each.applies(*line) == Truth::Yes;
      };
      if (!kind || std::ranges::none_of(pythons, has_it) ||
          std::ranges::any_of(line->when.parts, names_a_variant) ||
          !is_carried_over(recipe, *line, inspection.version.version))
        continue;
      const auto asks_for_it = [&](const Need& need) {
        return need.kind == *kind &&
               may_meet(line->name(), need, package_for(need, recipe, inspection.index),
                        inspection.index);
      };
      if (std::ranges::none_of(build.first().needs, asks_for_it)) dropped.push_back(line);
    }
  }
  return dropped;
}

std::optional<std::string> condition_of_marker(const Need& need) {
  constexpr long kLastMinor = 30;
  constexpr long kLatePatch = 99;
  if (need.marker.empty()) return "";
  HostSet hosts = 0;
  std::vector<long> minors;
  for (std::size_t host = 0; host < kHosts.size(); ++host) {
    std::vector<long> here;
    for (long minor = 0; minor <= kLastMinor; ++minor) {
      if (either(marker_holds(need.marker, {3, minor, 0}, kHosts[host]),
                 marker_holds(need.marker, {3, minor, kLatePatch}, kHosts[host])) != Truth::No)
        here.push_back(minor);
    }
    if (here.empty()) continue;
    if (is_linux(host) && hosts != 0 && here != minors) return std::nullopt;
    if (is_linux(host)) minors = here;
    hosts |= 1U << host;
  }
  const HostSet on_linux = hosts & kLinuxHosts;
  std::vector<std::string> parts;
  if (hosts == on_linux) parts.emplace_back("platform=linux");
  if (on_linux != kLinuxHosts) {
    if (!std::has_single_bit(on_linux)) return std::nullopt;
    parts.push_back(fmt::format("target={}:", kHosts[std::countr_zero(on_linux)].machine));
  }
  if (std::ssize(minors) <= kLastMinor)
    parts.push_back("^python@" + python_ranges(minors, kLastMinor));
  return fmt::format("{}", fmt::join(parts, " "));
}

Lines lines_on(const Inspection& inspection, const Configuration& configuration,
               std::string_view package, Truth least) {
  const auto all = inspection.recipe.dependencies_on(package);
  Lines lines(all.begin(), all.end());
  std::erase_if(lines, [&](const DependencyDirective* line) {
    return line->types == kTest || configuration.meets(line->when) < least ||
           (line->hosts & configuration.hosts()) == 0;
  });
  std::ranges::stable_sort(lines, std::greater(), [&](const DependencyDirective* line) {
    const VersionList& versions = line->spec.spec()->versions;
    return std::tuple(inspection.recipe.owns(*line), versions.is_constrained(),
                      versions.ranges().empty() ? VersionKey() : versions.ranges()[0].low);
  });
  return lines;
}

Lines lines_in(const Inspection& inspection, const Configuration& configuration) {
  Lines lines = inspection.recipe.dependencies;
  std::erase_if(lines, [&](const DependencyDirective* line) {
    return line->name().empty() || line->types == kTest ||
           configuration.applies(*line) == Truth::No;
  });
  return lines;
}

bool is_carried_over(const Recipe& recipe, const DependencyDirective& line,
                     const Version& version) {
  const VersionList covered = versions_where(line.when);
  return recipe.owns(line) && covered.contains(version) &&
         std::ranges::any_of(recipe.versions, [&](const VersionDirective* each) {
           return each->version < version && covered.contains(each->version);
         });
}

Walk walk_below(const Index& index, const Lines& lines, std::uint8_t types) {
  const auto keep_preferred = [](auto& providers) {
    providers.resize(std::min<std::size_t>(providers.size(), 1));
  };
  Walk walk(index, {.types = types,
                    .takes_defaults = true,
                    .choose_providers = keep_preferred,
                    .ends_at = is_language});
  for (const DependencyDirective* line : lines) walk.add(*line);
  return walk;
}

}  // namespace spacklint::upstream
