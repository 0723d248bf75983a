#include "lint/methods/dispatch.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "lint/base/strings.h"
#include "lint/methods/standard_classes.h"

namespace spacklint {
namespace {

using Use = Hook::Use;

struct PackageHook {
  std::string_view name;
  Use use;
  std::string_view arguments;
  api::Releases releases = api::kEveryRelease;
};

// The hooks of a package class. Most are not members of any base class: Spack checks whether the
// package has them.
constexpr auto kPackageHooks = std::to_array<PackageHook>({
    {"patch", Use::Calls, ""},
    {"url_for_version", Use::Calls, "version"},
    {"url_version", Use::Calls, "version"},
    {"flag_handler", Use::Calls, "name flags"},
    {"setup_run_environment", Use::Calls, "env"},
    {"setup_dependent_run_environment", Use::Calls, "env dependent_spec"},
    {"setup_dependent_package", Use::Calls, "module dependent_spec"},
    {"determine_version", Use::CallsOnClass, "exe"},
    {"determine_variants", Use::CallsOnClass, "exes version_str"},
    {"determine_spec_details", Use::CallsOnClass, "prefix exes_in_prefix"},
    {"filter_detected_exes", Use::CallsOnClass, "prefix exes_in_prefix"},
    {"validate_detected_spec", Use::CallsOnClass, "spec extra_attributes"},
    {"libs", Use::Reads, ""},
    {"headers", Use::Reads, ""},
    {"command", Use::Reads, ""},
    {"home", Use::Reads, "", api::since("0.19")},
    {"url", Use::Reads, ""},
    {"urls", Use::Reads, ""},
    {"git", Use::Reads, ""},
    {"executables", Use::Reads, ""},
    {"libraries", Use::Reads, ""},
    {"parallel", Use::Reads, ""},
    {"keep_werror", Use::Reads, ""},
    {"sanity_check_is_file", Use::Reads, ""},
    {"sanity_check_is_dir", Use::Reads, ""},
});

const PackageHook* find_package_hook(std::string_view name) {
  const auto* found = std::ranges::find(kPackageHooks, name, &PackageHook::name);
  return found != kPackageHooks.end() ? found : nullptr;
}

Hook called_with(std::string_view arguments) { return {Use::Calls, split_words(arguments)}; }

const python::Class* class_in(const python::Scope& scope, std::string_view name) {
  const python::Binding* binding = scope.find(name);
  return binding != nullptr ? binding->value.as<python::Class>() : nullptr;
}

}  // namespace

bool is_package_hook(std::string_view name) { return find_package_hook(name) != nullptr; }

std::vector<std::string_view> build_systems_of(const Recipe& recipe) {
  std::vector<std::string_view> names;
  for (const VariantDirective* variant : recipe.definitions_of("build_system")) {
    // An unconditional definition of the variant overrides all earlier definitions.
    const bool stands_in = is_built_in_file(*variant->call.file);
    if (variant->when.always() && variant->hosts == kEveryHost && (variant->certain || stands_in))
      names.clear();
    if (variant->default_value != nullptr) names.push_back(variant->default_value->value);
    for (const VariantValue& value : variant->values) names.push_back(value.text->value);
    if (variant->open && !stands_in) names.emplace_back("?");
  }
  sort_unique(names);
  return names;
}

Dispatch::Dispatch(const Recipe& recipe, api::Releases release)
    : package_(recipe.evaluated->any()),
      release_(release),
      is_complete_(!package_.has_unknown_base && recipe.knows(kVariants)) {
  if ((release & api::before("0.19")) != 0) {
    const auto phases = strings_in(package_, "phases", release);
    if (phases) routes_.push_back({.builder = &package_, .phases = *phases});
  } else {
    for (const std::string_view name : build_systems_of(recipe)) add_route(recipe, name);
  }
  is_complete_ = is_complete_ && !routes_.empty();
}

const python::Class* Dispatch::default_builder(std::string_view name) const {
  const python::Scope& built_in = *Module::built_in().globals();
  // A base class may bring a builder of its own, as an attribute named like the standard one.
  if (const python::Class* definer = definer_of(package_, name, release_)) {
    if (!is_built_in_file(definer->scope.tree->file())) return class_in(definer->scope, name);
    return class_in(built_in,
                    standard_member(package_, name, release_).value_or(api::Entry{}).type);
  }
  for (const python::Class* above : package_.order) {
    if (!is_standard(*above)) continue;
    if (const python::Class* beside = class_in(*above->scope.outer, name)) return beside;
  }
  return class_in(built_in, name);
}

void Dispatch::add_route(const Recipe& recipe, std::string_view build_system) {
  Route route{build_system, builder_name_for(build_system)};
  const python::Scope& globals = *recipe.module->globals();
  const python::Class* written = class_in(globals, route.builder_name);
  route.has_own_builder = written != nullptr && !is_standard(*written);
  route.builder = route.has_own_builder ? written : default_builder(route.builder_name);
  // The recipe may inherit the builder of a base class's recipe: a star import may bring it in, and
  // later releases of Spack look for it in the base class's module.
  const bool may_inherit_one =
      !route.has_own_builder && std::ranges::any_of(package_.order, [&](const auto* above) {
        const python::Class* beside = class_in(*above->scope.outer, route.builder_name);
        return beside != nullptr && !is_standard(*beside);
      });
  const bool is_bound_to_unknown =
      written == nullptr && globals.find(route.builder_name) != nullptr;
  if (route.builder == nullptr || route.builder->has_unknown_base || may_inherit_one ||
      is_bound_to_unknown) {
    is_complete_ = false;
    return;
  }
  const bool has_own_phases =
      !route.has_own_builder && definer_of(package_, "phases", release_) != nullptr;
  const auto phases = strings_in(has_own_phases ? package_ : *route.builder, "phases", release_);
  if (!phases || phases->empty()) {
    is_complete_ = false;
    return;
  }
  route.phases = *phases;
  routes_.push_back(std::move(route));
}

std::vector<const Route*> Dispatch::routes_through(const python::Class& cls) const {
  std::vector<const Route*> found;
  for (const Route& route : routes_) {
    // The builder's classes count too, since Spack falls back on an inherited builder for the
    // members that the package lacks.
    if (contains(receiver(route).order, &cls) || contains(route.builder->order, &cls))
      found.push_back(&route);
  }
  return found;
}

std::optional<Hook> Dispatch::inherited_hook(const python::Class& cls,
                                             std::string_view name) const {
  const auto entry = standard_member(cls, name, release_);
  if (!entry) return std::nullopt;
  if (entry->kind == api::Kind::Property || entry->kind == api::Kind::Attribute) return Hook{};
  // An inherited method that is not a hook is a helper, which a recipe may override with any
  // signature that suits its own calls.
  const bool is_hook = !builders_with_hook(name).empty() || name.ends_with("_build_environment");
  if (entry->kind != api::Kind::Method || !is_hook) return std::nullopt;
  Hook hook{Use::Calls};
  for (const api::Parameter& parameter : api::parameters_of(entry->parameters)) {
    if (parameter.passing >= api::Parameter::Passing::Rest) return std::nullopt;
    if (!parameter.has_default) hook.arguments.push_back(parameter.name);
  }
  return hook;
}

bool Dispatch::is_forwarded(const Route& route, std::string_view kind,
                            std::string_view name) const {
  std::string list = std::string("package_").append(kind);
  if (definer_of(*route.builder, list, release_) == nullptr)
    list = std::string("legacy_").append(kind);
  const auto names = strings_in(*route.builder, list, release_);
  return names ? contains(*names, name) : definer_of(*route.builder, name, release_) != nullptr;
}

std::optional<Hook> Dispatch::route_hook(const Route& route, std::string_view name) const {
  if (contains(route.phases, name))
    return called_with(route.has_own_builder ? "pkg spec prefix" : "spec prefix");
  if (route.has_own_builder || route.builder == &package_)
    return inherited_hook(*route.builder, name);
  if (name == "setup_build_environment") return called_with("env");
  if (name == "setup_dependent_build_environment") return called_with("env dependent_spec");
  if (builders_with_hook(name).empty() && route.builder->find(name).binding == nullptr)
    return std::nullopt;
  if (is_forwarded(route, "attributes", name)) return Hook{};
  if (is_forwarded(route, "long_methods", name)) return called_with("spec prefix");
  return is_forwarded(route, "methods", name) ? std::optional(called_with("")) : std::nullopt;
}

std::optional<Hook> Dispatch::package_hook(std::string_view name) const {
  if (const PackageHook* listed = find_package_hook(name)) {
    if ((listed->releases & release_) == 0) return std::nullopt;
    return Hook{listed->use, split_words(listed->arguments)};
  }
  if (auto hook = inherited_hook(package_, name)) return hook;
  if (name.starts_with("test_") && (release_ & api::since("0.20")) != 0) return called_with("");
  return std::nullopt;
}

std::optional<Hook> Dispatch::hook(const python::Class& cls, std::string_view name) const {
  const bool is_of_package = contains(package_.order, &cls);
  for (const Route* route : routes_through(cls)) {
    Route seen_from_cls = *route;
    seen_from_cls.has_own_builder = route->has_own_builder || !is_of_package;
    if (auto found = route_hook(seen_from_cls, name)) return found;
  }
  return is_of_package ? package_hook(name) : std::nullopt;
}

}  // namespace spacklint
