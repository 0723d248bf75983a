#include "lint/solve/site.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/solve/defects.h"
#include "lint/spec/variant_text.h"

namespace spacklint::solve {
namespace {

using config::SpecString;

bool is_declared(const Package& package, const VersionList& versions) {
  return !versions.has_git_ref() &&
         std::ranges::count(package.releases, versions.ranges()[0].low, &Release::key) > 0;
}

/// Whether the variant definition certainly accepts all the values of `variant` together, on a
/// package that matches `spec`.
bool surely_takes(const VariantDirective& definition, const VariantConstraint& variant,
                  const Spec& spec) {
  const auto allows_it = [&](const SpecText& part) {
    return part.spec() != nullptr && part.spec()->dependencies.empty() &&
           part.spec()->intersects(spec);
  };
  const When& when = definition.when;
  if (!definition.certain || definition.hosts != kEveryHost || when.partly_unknown ||
      !std::ranges::all_of(when.parts, allows_it))
    return false;
  const std::vector<std::string_view> values = values_of(variant);
  std::set<int> groups;
  for (const std::string_view value : values) {
    const auto listed = std::ranges::find_if(definition.values, [&](const VariantValue& each) {
      return canonical_value(each.text->value) == canonical_value(value);
    });
    if (listed == definition.values.end()) return false;
    groups.insert(value == "none" ? -1 : listed->group);
  }
  return values.size() < 2 ||
         (definition.kind == VariantDirective::Kind::Multi && groups.size() == 1);
}

/// Whether Spack certainly applies a requirement under `packages:all` to the package. Spack drops
/// one that names another package, or that has variants which the package or a named dependency
/// does not accept.
bool surely_suits(const Spec& spec, const Package& package) {
  const auto is_taken = [&](const VariantConstraint& variant) {
    return package.recipe->knows(kVariants) &&
           std::ranges::any_of(package.recipe->definitions_of(variant.name), [&](const auto* each) {
             return surely_takes(*each, variant, spec);
           });
  };
  const auto is_plain = [&](const Spec& dependency) {
    return dependency.variants.empty() && dependency.name != package.name;
  };
  return is_one_of(spec.name, {"", package.name}) && std::ranges::all_of(spec.variants, is_taken) &&
         std::ranges::all_of(spec.dependencies, is_plain);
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

Site::Site(const Catalog& packages, const config::Contents& of, std::span<const Spec> requests)
    : catalog(packages),
      contents(of),
      concretizer(packages, of.configuration),
      requests_(requests) {
  for (const config::SpecUse& use : contents.uses()) {
    if (use.string->spec() == nullptr || use.role == config::SpecUse::Role::External) continue;
    use.string->spec()->for_each_node([&](const Spec& node) {
      const std::string_view name = node.name.empty() ? use.receiver : node.name;
      if (!name.empty() && contents.defines_version(use, node) &&
          !is_declared(catalog.package(name), node.versions))
        extended_.emplace(name);
    });
  }
  find_compilers();
}

void Site::find_compilers() {
  if (is_open() || !contents.is_at_least("1.0")) return;
  std::vector<std::string_view> texts;
  for (const config::External& external : contents.externals()) {
    const Package& package = catalog.package(package_of(external));
    const bool has_programs = external.has_programs();
    // The languages of a compiler without a readable recipe are unknown, so the whole list of
    // compilers is unknown.
    if (has_programs && package.kind == Package::Kind::Unknown) return compilers_.clear();
    if (package.is_compiler()) compilers_.emplace_back(package.name);
    if (!package.is_compiler() || !has_programs) continue;
    if (texts.empty()) compilers_line_.call = external.spec->node->place;
    texts.push_back(trim(external.spec->text));
  }
  if (texts.empty()) return compilers_.clear();
  compilers_line_.words =
      fmt::format("needs a compiler, and the configuration has only {}", some_of(texts));
  // A site often builds a compiler first, and then asks for it without listing it as an external.
  std::set<std::string_view> built;
  const auto expect = [&](const Spec& node, std::string_view name, bool is_root) {
    const Package& package = catalog.package(name);
    if (!package.is_compiler() || !rules_for(package).is_buildable) return false;
    const auto may_do = [&](const ListedExternal& each) {
      return each.spec.versions.intersects(node.versions);
    };
    if (!is_root && std::ranges::any_of(rules_for(package).externals, may_do)) return false;
    if (is_root) built.emplace(package.name);
    compilers_.emplace_back(package.name);
    unlisted_compilers_.emplace(package.name);
    return true;
  };
  for (const Spec& spec : requests_)
    spec.for_each_node([&](const Spec& node) { expect(node, node.name, false); });
  using Role = config::SpecUse::Role;
  for (const config::SpecUse& use : contents.uses()) {
    const Spec* spec = use.string->spec();
    if (spec == nullptr || use.role == Role::External || use.role == Role::Conflict) continue;
    spec->for_each_node([&](const Spec& node) {
      const std::string_view name = node.name.empty() ? use.receiver : node.name;
      if (!name.empty() && expect(node, name, use.role == Role::Root && &node == spec) &&
          (node.direct || is_language(use.receiver)))
        expected_compilers_.emplace_back(&use, &node);
    });
  }
  std::erase_if(expected_compilers_,
                [&](const auto& each) { return built.contains(each.second->name); });
  sort_unique(compilers_);
}

bool Site::may_set(std::string_view package, std::string_view variant) const {
  std::vector<const Spec*> specs;
  for (const Spec& request : requests_) specs.push_back(&request);
  for (const config::SpecUse& use : contents.uses()) {
    using Role = config::SpecUse::Role;
    if (use.string->spec() != nullptr && use.role != Role::Conflict && use.role != Role::Condition)
      specs.push_back(use.string->spec());
  }
  bool is_named = is_open();
  std::vector<const Package*> named;
  for (const Spec* spec : specs) {
    spec->for_each_node([&](const Spec& node) {
      is_named = is_named || node.variant(variant) != nullptr;
      if (!possible_ && !node.name.empty()) named.push_back(&catalog.package(node.name));
    });
  }
  if (is_named) return true;
  if (!possible_) possible_.emplace(catalog, named, 1);
  return !possible_->is_complete() ||
         std::ranges::any_of(possible_->packages(),
                             [&](const Package* each) { return each->may_set(package, variant); });
}

bool Site::lists_every(const Package& compiler) const {
  return contains(compilers_, compiler.name) && !unlisted_compilers_.contains(compiler.name);
}

const ConfigLine& Site::dependencies_line(const ListedExternal& external) const {
  ConfigLine& line = dependencies_lines_[&external];
  line.call = external.source->spec->node->place;
  line.words = fmt::format("is an external here, which has no compiler or other dependency{}",
                           external.dependencies && external.dependencies->empty()
                               ? " unless it names one"
                               : " but those that it names");
  return line;
}

std::optional<Package> Site::as_configured(const Package& package) const {
  const bool has_nodes =
      package.kind == Package::Kind::Ordinary || package.kind == Package::Kind::Unknown;
  const int most_nodes =
      has_nodes ? std::min(concretizer.most_nodes(package), limits::kNodesOfPackage) : 1;
  const bool adds_versions = extended_.contains(package.name);
  if (!adds_versions && most_nodes == package.most_nodes) return std::nullopt;
  Package changed = package;
  changed.has_other_versions = package.has_other_versions || adds_versions;
  changed.most_nodes = most_nodes;
  changed.builds_apart = concretizer.builds_apart(package);
  return changed;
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
    // A `%name` that is not a package may be a toolchain that the host's own configuration defines.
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
  if (package.kind != Package::Kind::Runtime && package.kind != Package::Kind::Missing) {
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
  const bool is_virtual =
      package.kind == Package::Kind::Virtual || package.kind == Package::Kind::Language;
  const bool is_default = contents.configuration.items({"packages", package.name, key}).empty();
  if (is_default && (package.kind != Package::Kind::Ordinary || is_open())) return;
  // Since Spack 1.0, a `%x` under `packages:all` applies only to packages that may need a language,
  // and never to a compiler. Before that, every package had a compiler.
  const auto is_compiled = [&] {
    return std::ranges::any_of(package.recipe->dependencies, [](const DependencyDirective* line) {
      return is_language(line->name()) && line->certain && line->hosts == kEveryHost;
    });
  };
  const bool takes_direct = !is_default || (contents.is_at_least("1.0") && is_compiled() &&
                                            package.recipe->has_tag("compiler") == false);
  const auto constraint_for = [&](const Spec& spec) {
    Constraint part = followed_part(spec);
    // A `^x` in a requirement is dropped, because Spack gives it a special meaning that is not
    // modelled.
    const auto is_doubtful = [&](const Spec& each) { return !takes_direct || !each.direct; };
    if (std::erase_if(part.spec.dependencies, is_doubtful) > 0) part.is_whole = false;
    return part;
  };
  for (const auto* requirement : contents.requirements(is_default ? "all" : package.name, key)) {
    Demand demand;
    demand.call = requirement->alternatives.front()->node->place;
    demand.words = words_for(*requirement, is_default);
    demand.is_conflict = requirement->is_conflict;
    demand.exactly_one = requirement->exactly_one;
    demand.has_condition = requirement->condition != nullptr;
    if (demand.has_condition) demand.condition = constraint_for(*requirement->condition->spec());
    bool is_sound = true;
    bool surely_binds = false;
    for (const SpecString* alternative : requirement->alternatives) {
      const Spec& spec = *alternative->spec();
      const Package& subject =
          is_virtual && !spec.name.empty() ? catalog.package(spec.name) : package;
      // An alternative with an unknown package or variant is skipped under `all`, as Spack does. In
      // the package's own entry it is reported elsewhere, and the whole requirement is left out.
      if (subject.kind == Package::Kind::Missing || find_invalid_variant(subject, spec)) {
        is_sound = is_sound && is_default;
        continue;
      }
      Constraint& added = demand.alternatives.emplace_back(constraint_for(spec));
      const bool is_kept = !is_default || (surely_suits(spec, package) &&
                                           (takes_direct || spec.dependencies.empty()));
      added.is_whole = added.is_whole && is_kept;
      surely_binds = surely_binds || is_kept;
    }
    if (is_sound && surely_binds) rules.demands.push_back(std::move(demand));
  }
}

void Site::add_externals(const Package& package, Rules& rules) const {
  using Completion = ListedExternal::Completion;
  const Completion completion = !contents.is_at_least("1.1")       ? Completion::Free
                                : concretizer.completes_variants() ? Completion::Defaults
                                                                   : Completion::None;
  std::vector<std::string_view> texts;
  for (const config::External& external : contents.externals()) {
    if (package_of(external) != package.name) continue;
    // Since 1.1, Spack warns about an external that has no version, and then ignores it.
    if (contents.is_at_least("1.1") && external.spec->spec() != nullptr &&
        external.spec->spec()->version_span.size() == 0)
      continue;
    if (texts.empty()) rules.externals_line.call = external.spec->node->place;
    texts.push_back(trim(external.spec->text));
    rules.externals.emplace_back(external, package, contents, completion);
  }
  rules.externals_line.words = fmt::format("has no other externals than {}", some_of(texts));
}

void Site::decide_buildable(const Package& package, Rules& rules) const {
  std::vector<std::string_view> names = {package.name};
  names.insert(names.end(), package.provides.begin(), package.provides.end());
  rules.is_buildable = catalog.rules.may_build(package.name);
  if (rules.is_buildable) names.emplace_back("all");
  for (const std::string_view name : names) {
    const auto values = contents.configuration.values({"packages", name, "buildable"});
    if (values.empty()) continue;
    const config::Value& value = values.front();
    // A ban under a virtual or under `all` is uncertain if some file is unknown, because that file
    // may allow building the package itself.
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
