#include "lint/solve/site.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/base/strings.h"
#include "lint/solve/defects.h"

namespace spacklint::solve {
namespace {

using config::SpecString;

bool is_declared(const Package& package, const VersionList& versions) {
  return !versions.has_git_ref() &&
         std::ranges::count(package.releases, versions.ranges()[0].low, &Release::key) > 0;
}

std::string words_for(const config::Requirement& requirement, bool is_default) {
  std::vector<std::string_view> texts;
  texts.reserve(requirement.alternatives.size());
  for (const SpecString* each : requirement.alternatives) texts.push_back(trim(each->text));
  std::string words =
      fmt::format("{}is configured to {} {}", is_default ? "(as `all`) " : "",
                  requirement.is_conflict ? "avoid" : "require", fmt::join(texts, " or "));
  if (requirement.condition != nullptr) words += " when " + requirement.condition->text;
  if (!requirement.message.empty()) (words += ": ") += trim(requirement.message);
  return words;
}

}  // namespace

Site::Site(const Catalog& packages, const config::Contents& of) : catalog(packages), contents(of) {
  for (const config::SpecUse& use : contents.uses()) {
    if (use.string->spec() == nullptr || use.role == config::SpecUse::Role::External) continue;
    use.string->spec()->for_each_node([&](const Spec& node) {
      const std::string_view name = node.name.empty() ? use.receiver : node.name;
      if (!name.empty() && contents.defines_version(use, node) &&
          !is_declared(catalog.package(name), node.versions))
        extended_.emplace(name);
    });
  }
}

bool Site::allows_deprecated() const {
  const auto values = contents.configuration.values({"config", "deprecated"});
  return is_open() ||
         std::ranges::any_of(values, [](const auto& each) { return each.node->is_boolean(true); });
}

bool Site::has_externals_with_dependencies() const {
  return is_open() || std::ranges::any_of(contents.externals(), [](const config::External& each) {
           const Spec* spec = each.spec->spec();
           return (*each.entry)["dependencies"] ||
                  (spec != nullptr && !std::ranges::all_of(spec->dependencies, &Spec::direct));
         });
}

Site::Constraint Site::followed_part(const Spec& spec) const {
  Constraint followed{spec};
  followed.spec.dependencies.clear();
  for (const Spec& dependency : spec.dependencies) {
    // A name that is no package may be a toolchain of the host's.
    if (dependency.direct && (contents.is_toolchain(dependency.name) ||
                              catalog.package(dependency.name).kind == Package::Kind::Missing)) {
      followed.is_whole = false;
      continue;
    }
    Constraint below = followed_part(dependency);
    followed.is_whole = followed.is_whole && below.is_whole;
    followed.spec.dependencies.push_back(std::move(below.spec));
  }
  return followed;
}

const Site::Rules& Site::rules_for(const Package& package) const {
  const auto [entry, is_new] = rules_.try_emplace(package.name);
  Rules& rules = entry->second;
  if (!is_new) return rules;
  if (package.kind == Package::Kind::Ordinary || package.kind == Package::Kind::Virtual) {
    add_demands(package, "require", rules);
    add_demands(package, "conflict", rules);
  }
  if (package.kind == Package::Kind::Ordinary) {
    add_externals(package, rules);
    decide_buildable(package, rules);
  }
  return rules;
}

void Site::add_demands(const Package& package, std::string_view key, Rules& rules) const {
  const bool is_virtual = package.kind == Package::Kind::Virtual;
  const bool is_default = contents.configuration.items({"packages", package.name, key}).empty();
  if (is_default && (is_virtual || is_open())) return;
  const auto constraint_for = [&](const Spec& spec) {
    Constraint part = followed_part(spec);
    // Spack spares some packages the compilers of `all`, and reads a `^` in ways of its own.
    const auto is_doubtful = [&](const Spec& each) { return is_default || !each.direct; };
    if (std::erase_if(part.spec.dependencies, is_doubtful) > 0) part.is_whole = false;
    return part;
  };
  for (const auto* requirement : contents.requirements(is_default ? "all" : package.name, key)) {
    Demand demand;
    demand.call = requirement->alternatives.front()->node->place;
    demand.words = words_for(*requirement, is_default);
    demand.is_conflict = requirement->is_conflict;
    demand.exactly_one = requirement->exactly_one;
    if (requirement->condition != nullptr)
      demand.condition = constraint_for(*requirement->condition->spec());
    bool is_sound = true;
    for (const SpecString* alternative : requirement->alternatives) {
      const Spec& spec = *alternative->spec();
      const Package& subject =
          is_virtual && !spec.name.empty() ? catalog.package(spec.name) : package;
      if (subject.kind != Package::Kind::Missing && !find_invalid_variant(subject, spec)) {
        demand.alternatives.push_back(constraint_for(spec));
      } else if (!is_default) {
        is_sound = false;
      }
    }
    // Of `all`, Spack keeps what suits the package. In its own entry, a wrong name is reported.
    if (is_sound && !demand.alternatives.empty()) rules.demands.push_back(std::move(demand));
  }
}

void Site::add_externals(const Package& package, Rules& rules) const {
  std::vector<std::string_view> texts;
  for (const config::External& external : contents.externals()) {
    const Spec* spec = external.spec->spec();
    const bool is_named = spec != nullptr && !spec->name.empty();
    if ((is_named ? spec->name : external.owner->text.value) != package.name) continue;
    if (texts.empty()) rules.externals_line.call = external.spec->node->place;
    texts.push_back(trim(external.spec->text));
    Spec& exact = rules.externals.emplace_back();
    if (spec == nullptr) continue;
    exact.variants = spec->variants;
    const std::string_view written = external.spec->part(spec->version_span);
    // Before 1.0, Spack takes an external's `@1.2` for a range where a recipe has such versions.
    const auto version = Version::parse(written.substr(written.starts_with('=') ? 1 : 0));
    exact.versions =
        version && !written.empty() && !version->is_git() && catalog.rules.compilers_are_packages
            ? VersionList({VersionRange::exactly(*version)})
            : spec->versions;
  }
  rules.externals_line.words = fmt::format("has no other externals than {}", some_of(texts));
}

void Site::decide_buildable(const Package& package, Rules& rules) const {
  std::vector<std::string_view> names = {package.name};
  names.insert(names.end(), package.provides.begin(), package.provides.end());
  rules.is_buildable = !is_unbuildable(package.name);
  if (rules.is_buildable) names.emplace_back("all");
  for (const std::string_view name : names) {
    const auto values = contents.configuration.values({"packages", name, "buildable"});
    if (values.empty()) continue;
    const config::Value& value = values.front();
    // An unknown file may let the package itself be built.
    const bool is_certain = value.is_certain && (name == package.name || !is_open());
    if (is_certain && value.node->is_boolean(false)) {
      rules.is_buildable = false;
      rules.ban.call = {value.key->place.file, value.key->place.span};
      rules.ban.words = name == package.name ? "may not be built"
                                             : fmt::format("(as `{}`) may not be built", name);
    } else {
      rules.is_buildable = true;
    }
    return;
  }
}

}  // namespace spacklint::solve
