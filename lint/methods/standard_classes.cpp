#include "lint/methods/standard_classes.h"

#include <algorithm>
#include <map>

#include "lint/base/flat_map.h"
#include "lint/base/strings.h"
#include "lint/python/containers.h"
#include "lint/recipe/module.h"

namespace spacklint {
namespace {

bool stands_in(const python::Class& cls) { return is_built_in_file(cls.scope.tree->file()); }

struct StandardBuilders {
  StandardBuilders() {
    for (const std::string_view owner : api::owners()) {
      if (!owner.ends_with("Builder")) continue;
      for (const api::Entry& entry : api::entries(owner)) add(entry);
    }
  }

  void add(const api::Entry& entry) {
    if (entry.name == "build_system" && !entry.value.empty()) names[entry.value] = entry.owner;
    if (is_one_of(entry.name,
                  {"phases", "package_methods", "package_long_methods", "package_attributes",
                   "legacy_methods", "legacy_long_methods", "legacy_attributes"})) {
      for (const std::string_view hook : split_words(entry.value)) add_hook(hook, entry.owner);
    }
    // A public `*_args` method counts as a hook too. The builders for Windows take no members from
    // the package, and so have no list of hooks.
    if (entry.kind == api::Kind::Method && entry.name.ends_with("_args") &&
        entry.parameters.empty() && !entry.name.starts_with('_'))
      add_hook(entry.name, entry.owner);
  }

  void add_hook(std::string_view hook, std::string_view builder) {
    // Names that start with `test` are left out, since Spack finds stand-alone tests by that
    // prefix, whatever the build system.
    if (!hook.starts_with("test") && !contains(hooks[hook], builder))
      hooks[hook].push_back(builder);
  }

  std::map<std::string_view, std::string_view> names;
  NameTable<std::vector<std::string_view>> hooks;
};

const StandardBuilders& standard_builders() {
  static const StandardBuilders builders;
  return builders;
}

}  // namespace

bool is_standard(const python::Class& cls) { return is_standard_file(cls.scope.tree->file()); }

std::optional<api::Entry> standard_member(const python::Class& cls, std::string_view name,
                                          api::Releases release) {
  for (const python::Class* above : cls.order) {
    if (!is_standard(*above)) continue;
    if (auto entry = api::find_member(above->name(), name, release)) return entry;
  }
  return std::nullopt;
}

const python::Class* definer_of(const python::Class& cls, std::string_view name,
                                api::Releases release) {
  const python::Class* inheritor = nullptr;
  for (const python::Class* above : cls.order) {
    if (stands_in(*above) ? api::find(above->name(), name, release).has_value()
                          : above->scope.find(name) != nullptr)
      return above;
    if (stands_in(*above) && api::find_member(above->name(), name, release)) inheritor = above;
  }
  // No class defines the member directly, so it can only come from a base class of Spack's that has
  // no built-in substitute. The substitute that inherits it is returned, if there is one.
  return inheritor;
}

std::optional<std::vector<std::string_view>> strings_in(const python::Class& cls,
                                                        std::string_view name,
                                                        api::Releases release) {
  std::vector<std::string_view> strings;
  const python::Class* definer = definer_of(cls, name, release);
  if (definer == nullptr) return strings;
  if (stands_in(*definer))
    return split_words(
        api::find_member(definer->name(), name, release).value_or(api::Entry{}).value);
  const python::Binding& binding = *definer->scope.find(name);
  const auto* sequence = binding.value.as<python::Sequence>();
  if (sequence == nullptr || sequence->open) return std::nullopt;
  for (const python::Value& value : sequence->values) {
    if (value.text() == nullptr) return std::nullopt;
    strings.push_back(value.text()->value);
  }
  return strings;
}

std::string_view builder_name_for(std::string_view build_system) {
  const auto& names = standard_builders().names;
  const auto found = names.find(build_system);
  return found != names.end() ? found->second : std::string_view();
}

const std::vector<std::string_view>& builders_with_hook(std::string_view name) {
  static const std::vector<std::string_view> none;
  const auto* found = standard_builders().hooks.find(name);
  return found != nullptr ? *found : none;
}

}  // namespace spacklint
