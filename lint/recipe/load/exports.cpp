#include "lint/recipe/load/exports.h"

#include "lint/api/table.h"
#include "lint/base/strings.h"
#include "lint/python/symbols.h"

namespace spacklint {
namespace {

using api::kEveryRelease;
using api::Releases;
using Outcome = ModuleFinder::Outcome;

std::string_view top_of(std::string_view name) { return name.substr(0, name.find('.')); }

std::string submodule(std::string_view module, std::string_view name) {
  return std::string(module).append(module.ends_with('.') ? "" : ".").append(name);
}

/// The module that `importer` imports as `name`. Returns null unless that is a repository's file
/// that could be evaluated.
const Module* source_of(const Module& importer, std::string_view name) {
  const ModuleFinder::Result* result = importer.result_of_import(name);
  const Module* source = result != nullptr ? result->module : nullptr;
  return source != nullptr && source->globals() != nullptr ? source : nullptr;
}

bool is_slip_for(std::string_view word, std::string_view meant) {
  return word != meant && edit_distance(word, meant) <= 1;
}

Releases releases_with_repository_module(const Module& importer, std::string_view name) {
  const ModuleFinder::Result* result = importer.result_of_import(name);
  const Outcome outcome = result != nullptr ? result->outcome : Outcome::NoRepository;
  const int package_api = result != nullptr ? result->package_api : 0;
  if (name.starts_with('.')) return outcome == Outcome::Missing ? 0 : kEveryRelease;
  const bool is_v1 = name.starts_with("spack.pkg.");
  const std::string_view name_space = top_of(name.substr(name.find('.', is_v1 ? 6 : 0) + 1));
  if (outcome == Outcome::NoRepository && is_slip_for(name_space, "builtin")) return 0;
  if (is_v1) {
    // Spack 0.x has a different builtin repository from the one given here, and that one may have
    // had the package.
    if (name_space == "builtin" && package_api != 1) return api::kBefore1;
    return outcome == Outcome::Missing || package_api == 2 ? 0 : kEveryRelease;
  }
  if (outcome == Outcome::Missing || (package_api == 1 && name_space != "builtin")) return 0;
  // Without the builtin repository, a build system that the table lacks may still exist. It counts
  // as missing only if its name is close to a known one.
  if (outcome == Outcome::NoRepository && is_in_package(name, kBuildSystems) &&
      api::releases_with(name) == 0 && suggest_module(name, api::kSince1)) {
    return 0;
  }
  return api::kSince1;
}

/// The releases in which a module from outside Spack can be imported. Any third-party library may
/// be installed, so an unknown name counts as missing only if it looks like a typo.
Releases releases_with_library(const Module& importer, std::string_view name) {
  const std::string_view top = top_of(name);
  if (is_one_of(top, {"ConfigParser", "Queue", "StringIO", "__builtin__", "cPickle", "cStringIO",
                      "commands", "httplib", "urllib2", "urlparse"})) {
    return api::before("0.20");
  }
  if (api::releases_with(api::kStandardModules, top) != 0)
    return top != name && api::releases_with(top) != 0 && name != "os.path" ? 0 : kEveryRelease;
  const ModuleFinder::Result* beside = importer.result_of_import(submodule(".", name));
  if ((beside != nullptr && beside->outcome != Outcome::Missing) ||
      is_one_of(top, {"lxml", "rez", "ujson"})) {
    return kEveryRelease;
  }
  // Spack 0.x put the libraries that it bundles on the path, and also `lib/spack`, whose folder
  // `env` imports as a namespace package.
  if (is_one_of(top, {"env", "jinja2", "jsonschema", "macholib", "ruamel", "six"}))
    return api::kBefore1;
  const auto meant = suggest_module(top, kEveryRelease);
  return meant && is_slip_for(top, meant->text) ? 0 : kEveryRelease;
}

Releases releases_listing(std::string_view module, std::string_view name) {
  return api::releases_with(module, name) | api::releases_with(module, api::kUnlisted) |
         (kEveryRelease & ~api::releases_with(module));
}

Releases releases_with_star_export(std::string_view module, std::string_view name) {
  if (module == "spack.package") return api::releases_with(api::kPackageStar, name);
  if (module == "spack") return api::releases_with(api::kSpackStar, name);
  // spack.pkgkit became spack.package, so the names of both count. A failed import of spack.pkgkit
  // is reported separately.
  if (module == "spack.pkgkit")
    return api::releases_with(module, name) | api::releases_with(api::kPackageStar, name);
  Releases releases = releases_listing(module, name);
  for (const api::Entry& all : api::entries(module, "__all__")) {
    if (count_word(all.value, name) == 0) releases &= ~all.releases;
  }
  return releases;
}

bool binds(const Module& module, std::string_view name) {
  return module.globals()->find(name) != nullptr ||
         contains(python::names_bound_in(*module.syntax(), module.syntax()->root()), name);
}

}  // namespace

bool is_in_package(std::string_view name, std::string_view package) {
  return name.starts_with(package) &&
         (name.size() == package.size() || name[package.size()] == '.');
}

bool is_spacks_module(std::string_view name) {
  return is_one_of(top_of(name), {"spack", "llnl", "archspec", "_vendoring"});
}

Releases releases_with_module(const Module& importer, std::string_view name) {
  if (is_repository_module(name)) return releases_with_repository_module(importer, name);
  if (is_one_of(name, {"spack.pkg", "spack_repo"})) return kEveryRelease;
  if (!is_spacks_module(name)) return releases_with_library(importer, name);
  const Releases listed = api::releases_with(name);
  // The API table does not list all modules below these packages, so any of them may exist.
  for (const std::string_view open :
       {"spack.vendor", "spack.test", "spack.extensions", "_vendoring"}) {
    if (listed == 0 && is_in_package(name, open)) return kEveryRelease;
  }
  return listed;
}

Releases releases_with_export(const Module& importer, std::string_view module,
                              std::string_view name) {
  if (name.starts_with("__") || module == "spack.pkg") return kEveryRelease;
  if (!is_repository_module(module)) {
    const Releases listed = releases_listing(module, name);
    if (listed == kEveryRelease || !is_spacks_module(module)) return listed;
    return listed | releases_with_module(importer, submodule(module, name));
  }
  const ModuleFinder::Result* result = importer.result_of_import(module);
  Releases own = 0;
  if (const Module* source = source_of(importer, module)) {
    if (binds(*source, name) || binds(*source, "__getattr__")) return kEveryRelease;
    own = StarImports(*source).releases_meant_to_give(name);
    if (!source->file().path().ends_with("/__init__.py")) return own;
  } else if (result == nullptr || result->outcome == Outcome::NoRepository) {
    if (module == kBuildSystems) return releases_with_module(importer, submodule(module, name));
    // A newer build system may have more names than the table. A name counts as missing only if it
    // looks like a typo, or the table has it elsewhere.
    const bool is_doubtful =
        api::releases_with(module) != 0 && api::releases_with(module, name) == 0 &&
        (api::releases_with(name) != 0 || suggest_export(importer, module, name));
    return is_doubtful ? 0 : kEveryRelease;
  } else if (result->outcome != Outcome::Folder) {
    return kEveryRelease;
  }
  return own | releases_with_module(importer, submodule(module, name));
}

std::optional<Suggestion> suggest_module(std::string_view name, Releases among) {
  const std::size_t last = name.rfind('.') + 1;
  Suggester suggester(name.substr(last));
  if (last == 0) {
    for (const api::Entry& entry : api::entries(api::kStandardModules))
      suggester.consider(entry.name);
    for (const std::string_view own : {"spack", "spack_repo", "llnl"}) suggester.consider(own);
  } else {
    for (const std::string_view owner : api::owners()) {
      if (owner.starts_with(name.substr(0, last)) && owner.rfind('.') + 1 == last &&
          !contains(owner, ":") && (api::releases_with(owner) & among) != 0) {
        suggester.consider(owner.substr(last));
      }
    }
  }
  auto best = suggester.best();
  if (best) best->text.insert(0, name.substr(0, last));
  return best;
}

std::optional<Suggestion> suggest_export(const Module& importer, std::string_view module,
                                         std::string_view name) {
  Suggester suggester(name);
  if (const Module* source = source_of(importer, module)) {
    for (const python::Binding& binding : source->globals()->bindings)
      suggester.consider(binding.name);
  } else {
    for (const api::Entry& entry : api::entries(module)) {
      if ((entry.releases & importer.target().releases) != 0 && entry.name != name)
        suggester.consider(entry.name);
    }
  }
  return suggester.best();
}

StarImports::StarImports(const Module& module, std::uint32_t before) : module_(module) {
  const python::SyntaxTree& tree = *module.syntax();
  tree.root().walk([&](const python::Node& node) {
    using python::Kind;
    if (node.kind == Kind::ImportFrom && node.back().kind == Kind::Wildcard &&
        node.span.begin < before)
      modules_.push_back(tree.text(node[0]));
    return node.kind != Kind::Class && node.kind != Kind::Function;
  });
}

bool StarImports::has(std::string_view module) const { return contains(modules_, module); }

Releases StarImports::releases_giving(std::string_view name) const {
  Releases releases = 0;
  // Each file is visited once, since star imports may fan out and meet again.
  std::vector<const Module*> files = {&module_};
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Module& file = *files[i];
    if (i > 0 && binds(file, name)) return kEveryRelease;
    if (file.has_implicit_import()) releases |= api::releases_with(api::kImplicitImport, name);
    const auto visit = [&](std::string_view module) {
      const bool is_beside = !is_repository_module(module) && !is_spacks_module(module);
      const Module* source =
          source_of(file, is_beside ? submodule(".", module) : std::string(module));
      if (source == nullptr) releases |= releases_with_star_export(module, name);
      if (source != nullptr && !contains(files, source)) files.push_back(source);
    };
    if (i == 0) std::ranges::for_each(modules_, visit);
    if (i > 0) std::ranges::for_each(StarImports(file).modules_, visit);
  }
  return releases;
}

Releases StarImports::releases_meant_to_give(std::string_view name) const {
  const bool lacks_api = has("spack") && !has("spack.package");
  return releases_giving(name) |
         (lacks_api ? api::releases_with(api::kPackageStar, name) & api::since("0.19") : 0);
}

}  // namespace spacklint
