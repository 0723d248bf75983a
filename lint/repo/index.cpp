#include "lint/repo/index.h"

#include "lint/base/strings.h"
#include "lint/repo/default_dependencies.h"
#include "lint/repo/loader.h"
#include "lint/repo/preferred_providers.h"
#include "lint/repo/survey.h"
#include "lint/repo/workspace.h"

namespace spacklint {
namespace {

bool imports_module(const Module& importer, const Module& wanted,
                    std::vector<const Module*>& seen) {
  return std::any_of(importer.imports().begin(), importer.imports().end(),
                     [&](const Module* imported) {
                       if (contains(seen, imported)) return false;
                       seen.push_back(imported);
                       // By path, since `wanted` may be a draft of the module that is imported.
                       return imported->file().path() == wanted.file().path() ||
                              imports_module(*imported, wanted, seen);
                     });
}

}  // namespace

Index::Index(const Workspace& workspace, std::vector<const Repository*> repositories)
    : workspace_(workspace), repositories_(std::move(repositories)) {
  complete_ = std::ranges::any_of(repositories_, &Repository::is_builtin);
}

Index::~Index() = default;

const FileTree& Index::files() const { return workspace_.files(); }

const Recipe* Index::find(std::string_view name) const {
  return named(name).recipe.get([&]() -> const Recipe* {
    for (const Repository* repository : repositories_) {
      if (repository->has_package(name))
        return &workspace_.load(*repository, repository->recipe_path(name));
    }
    return nullptr;
  });
}

const Recipe* Index::find_builtin(std::string_view name) const {
  const auto builtin = std::ranges::find_if(repositories_, &Repository::is_builtin);
  if (builtin == repositories_.end() || !(*builtin)->has_package(name)) return nullptr;
  return &workspace_.load(**builtin, (*builtin)->recipe_path(name));
}

bool Index::has_recipe(std::string_view name) const {
  return named(name).has_recipe.get([&] {
    return std::ranges::any_of(
        repositories_, [&](const Repository* repository) { return repository->has_package(name); });
  });
}

bool Index::mentions(std::string_view name, std::string_view word) const {
  bool is_there = false;
  for (const Repository* repository : repositories_) {
    workspace_.glance_at(*repository, repository->recipe_path(name), [&](std::string_view text) {
      is_there = is_there || search_file(text, word) != std::string_view::npos;
    });
  }
  return is_there;
}

const Survey& Index::survey() const {
  return *survey_.get("", [this] {
    auto survey = std::make_unique<Survey>();
    for (const Repository* repository : repositories_)
      survey->merge(workspace_.survey_of(*repository));
    return survey;
  });
}

bool Index::has_plain_provider(std::string_view name) const {
  const auto provides_it = [&](std::string_view candidate) {
    const Recipe* recipe = find(candidate);
    if (recipe == nullptr || !contains(recipe->provided_names(), name)) return false;
    // A hint may have come from a recipe of the same name that this one hides.
    Survey own;
    own.add_recipe(recipe->name, recipe->file->text());
    return own.providers.contains(name);
  };
  if (std::ranges::any_of(preferred_providers(name), provides_it)) return true;
  // The survey only says where to look. The answer rests on the one recipe that bears it out.
  const Survey& hints = [this]() -> const Survey& {
    const Tracing untraced(nullptr);
    return survey();
  }();
  const auto found = hints.providers.find(name);
  return found != hints.providers.end() && std::ranges::any_of(found->second, provides_it);
}

bool Index::is_virtual(std::string_view name) const {
  return named(name).is_virtual.get([&] {
    if (const Recipe* recipe = find(name)) return recipe->is_virtual;
    return has_plain_provider(name) || !providers(name).empty();
  });
}

const std::vector<std::string>& Index::providers(std::string_view name) const {
  return providers_.get(name, [&] {
    std::vector<std::string> found;
    for (const std::string_view written : {name, std::string_view()}) {
      const auto hinted = survey().providers.find(written);
      if (hinted == survey().providers.end()) continue;
      for (const std::string& candidate : survey().with_importers(hinted->second)) {
        const Recipe* recipe = find(candidate);
        if (recipe == nullptr) continue;
        // A recipe that could not be worked out is taken at its word.
        const bool claims = !recipe->knows(kProvides) && written == name;
        if (claims || contains(recipe->provided_names(), name)) found.push_back(candidate);
      }
    }
    sort_unique(found);
    return found;
  });
}

const std::vector<std::string>& Index::names() const {
  return names_.get("", [this] {
    std::vector<std::string> all;
    for (const Repository* repository : repositories_) {
      for (const std::string& folder : repository->folders())
        all.push_back(repository->package_name(folder));
    }
    for (const auto& [name, providers] : survey().providers) {
      if (!name.empty()) all.push_back(name);
    }
    sort_unique(all);
    return all;
  });
}

const std::vector<const DependencyDirective*>& Index::default_dependencies(
    std::string_view name, const Spec& request) const {
  return default_dependencies_.get(RequestKey(name, request), [&] {
    return spacklint::default_dependencies(*find(name), request);
  });
}

const std::vector<const DependencyDirective*>& Index::switched_dependencies(
    std::string_view name, const Spec& request) const {
  return switched_dependencies_.get(RequestKey(name, request), [&] {
    return spacklint::switched_dependencies(*find(name), request);
  });
}

std::vector<const Recipe*> Index::importers(const Recipe& recipe) const {
  std::vector<const Recipe*> found;
  if (recipe.module == nullptr) return found;
  for (const std::string& candidate : survey().with_importers({recipe.name})) {
    const Recipe* other = find(candidate);
    std::vector<const Module*> seen;
    if (other != nullptr && other->module != nullptr &&
        imports_module(*other->module, *recipe.module, seen)) {
      found.push_back(other);
    }
  }
  return found;
}

bool Index::injects_global(std::string_view name) const {
  return survey().injected_globals.contains(name);
}

}  // namespace spacklint
