#include <fmt/format.h>
#include <algorithm>
#include "lint/base/strings.h"
#include "upstream/checks/checks.h"
#include "upstream/metadata/readers.h"
#include "upstream/recipe/build_folder.h"

namespace spacklint::upstream {
namespace {

using Configurations = std::vector<const Configuration*>;

void check_metadata(Inspection& inspection, const Configurations& configurations,
                    const Metadata& metadata) {
  for (const Configuration* configuration : configurations) {
    for (const Need& need : metadata.needs) check_need(inspection, *configuration, need);
  }
  check_license(inspection, metadata);
  for (const auto& [what, reason] : metadata.unread) inspection.pass_over(what + " was", reason);
}

std::vector<Need> configure_with(Inspection& inspection, cmake::Project& project,
                                 const cmake::Settings& settings) {
  cmake::Configured configured = cmake::configure(project, settings);
  if (configured.ran_out)
    inspection.pass_over("a part of the CMake project was", "it is past a limit");
  return std::move(configured.needs);
}

void check_cmake(Inspection& inspection, const Configurations& configurations,
                 const std::string& folder) {
  cmake::Project project(inspection.files, folder);
  if (const std::string top = path_within(folder, "CMakeLists.txt");
      project.script(top) == nullptr) {
    if (inspection.files.has(top))
      inspection.pass_over("the build was", fmt::format("the text of {} is not known", top));
    return;
  }
  std::map<std::pair<cmake::Bindings, bool>, std::vector<Need>> by_settings;
  for (const Configuration* configuration : configurations) {
    const cmake::Settings settings = cmake_settings(inspection, *configuration);
    const auto [entry, is_new] = by_settings.try_emplace({settings.given, settings.has_others});
    if (is_new) entry->second = configure_with(inspection, project, settings);
    for (const Need& need : entry->second) check_need(inspection, *configuration, need);
  }
  check_cmake_options(inspection, project);
}

void check_python(Inspection& inspection, const Configurations& configurations,
                  const std::string& folder) {
  Metadata metadata = read_python_metadata(inspection.files, folder);
  const auto builds_with = [&](std::string_view backend) {
    return std::ranges::any_of(metadata.needs, [&](const Need& need) {
      return need.is_for_build && need.name == backend;
    });
  };
  // What these backends pass on is not known, so only the languages of their projects count.
  std::vector<Need> of_backend;
  if (builds_with("meson-python")) of_backend = read_meson_metadata(inspection.files, folder).needs;
  if (builds_with("scikit-build-core") || builds_with("scikit-build")) {
    cmake::Project project(inspection.files, folder);
    of_backend = configure_with(inspection, project, {.has_others = true});
  }
  std::ranges::copy_if(of_backend, std::back_inserter(metadata.needs),
                       [](const Need& need) { return need.kind == Need::Kind::Language; });
  check_metadata(inspection, configurations, metadata);
}

void check_meson(Inspection& inspection, const Configurations& configurations,
                 const std::string& folder) {
  check_metadata(inspection, configurations, read_meson_metadata(inspection.files, folder));
}

void check_autotools(Inspection& inspection, const Configurations& configurations,
                     const std::string& folder) {
  if (overrides(inspection.recipe, "configure")) {
    inspection.pass_over("the build was", "the recipe has a `configure` phase of its own");
    return;
  }
  check_configure_script(inspection, *configurations[0], folder);
  check_metadata(inspection, configurations, read_autoconf_metadata(inspection.files, folder));
  check_configure_options(inspection, folder);
}

void check_r(Inspection& inspection, const Configurations& configurations,
             const std::string& /*folder*/) {
  check_metadata(inspection, configurations, read_r_metadata(inspection.files));
}

struct BuildSystem {
  std::string_view name;
  /// The attribute by which a recipe names the project's folder; empty if that is always the root.
  std::string_view folder_attribute;
  /// A project has at least one of these.
  std::vector<std::string_view> files;
  void (*check)(Inspection&, const Configurations&, const std::string& folder);
};

/// Null for a build system that has no reader.
const BuildSystem* reader_for(std::string_view name, const Recipe& recipe) {
  static const std::vector<BuildSystem> kSystems = {
      {"cmake", "root_cmakelists_dir", {"CMakeLists.txt"}, check_cmake},
      {"python_pip",
       "build_directory",
       {"pyproject.toml", "setup.py", "setup.cfg", "PKG-INFO"},
       check_python},
      {"meson", "root_mesonlists_dir", {"meson.build"}, check_meson},
      {"autotools",
       "configure_directory",
       {"configure", "configure.ac", "configure.in"},
       check_autotools}};
  // Spack gives R's packages the generic build system.
  static const BuildSystem kR{"r", "", {"DESCRIPTION"}, check_r};
  const auto found = std::ranges::find(kSystems, name, &BuildSystem::name);
  if (found != kSystems.end()) return &*found;
  return recipe.name.starts_with("r-") || recipe.may_depend_on("r") ? &kR : nullptr;
}

/// Returns whether the sources have a project of that build system.
Truth check_system(Inspection& inspection, std::string_view name,
                   const Configurations& configurations) {
  const Recipe& recipe = inspection.recipe;
  const auto pass_over = [&](const std::string& reason) {
    inspection.pass_over("the build was", reason);
  };
  const BuildSystem* system = reader_for(name, recipe);
  const bool is_guessed =
      system != nullptr && system->name != name && !recipe.name.starts_with("r-");
  if (system == nullptr || (is_guessed && !inspection.files.has(system->files[0]))) {
    pass_over(name.empty()
                  ? "its build system could not be worked out"
                  : fmt::format("spacklint has no reader for the build system '{}'", name));
    return Truth::Maybe;
  }
  const auto folder =
      system->folder_attribute.empty() ? "" : folder_named_by(recipe, system->folder_attribute);
  if (!folder) {
    pass_over(fmt::format("the recipe computes `{}`", system->folder_attribute));
    return Truth::Maybe;
  }
  const auto has = [&](std::string_view file) {
    return inspection.files.has(path_within(*folder, file));
  };
  const bool has_project = std::ranges::any_of(system->files, has);
  if (!has_project)
    pass_over(fmt::format("the sources have no {}", path_within(*folder, system->files[0])));
  system->check(inspection, configurations, *folder);
  return truth_of(has_project);
}

}  // namespace

void check_build(Inspection& inspection) {
  std::map<std::string_view, Configurations> by_system;
  for (const Configuration& each : inspection.configurations)
    by_system[each.build_system()].push_back(&each);
  if (by_system.empty()) {
    inspection.pass_over("the build was", "the recipe allows no configuration of it on Linux");
    inspection.has_project = Truth::Maybe;
  }
  for (const auto& [name, configurations] : by_system)
    inspection.has_project =
        either(inspection.has_project, check_system(inspection, name, configurations));
  if (inspection.has_project != Truth::Yes) return;
  if (!inspection.recipe.knows(kDependencies))
    inspection.pass_over("the dependencies were", "the recipe is only partly understood");
  if (!inspection.index.is_complete()) {
    Finding& note = inspection.pass_over("what the build needs from Spack's builtin repository was",
                                         "that repository was not given");
    note.help = "add it with --repo DIR";
    note.identity = "builtin";
  }
}

}  // namespace spacklint::upstream
