#include <fmt/format.h>
#include <algorithm>
#include <functional>
#include "lint/base/strings.h"
#include "upstream/inspection/cmake_build.h"
#include "upstream/inspection/needs.h"
#include "upstream/inspection/python_build.h"
#include "upstream/inspection/script_builds.h"
#include "upstream/metadata/readers.h"
#include "upstream/python/project.h"
#include "upstream/recipe/build_folder.h"
#include "upstream/recipe/passed_options.h"

namespace spacklint::upstream {
namespace {

/// Says what a project's files ask for under some settings. It may keep what it has parsed.
using Reader = std::function<Metadata(const Settings&)>;

/// Makes a Reader that returns `metadata` under any settings, for a project whose needs depend on
/// no option.
Reader always(Metadata metadata) {
  return [metadata = std::move(metadata)](const Settings&) { return metadata; };
}

Reader open_python(Inspection& inspection, Build& build) {
  return always(read_python_build(inspection, build.folder));
}

Reader open_r(Inspection& inspection, Build& /*build*/) {
  return always(read_r_metadata(inspection.files));
}

Reader open_perl(Inspection& inspection, Build& /*build*/) {
  return always(read_perl_metadata(inspection.files));
}

Reader open_cargo(Inspection& inspection, Build& build) {
  return always(read_cargo_metadata(inspection.files, build.folder));
}

Reader open_go(Inspection& inspection, Build& build) {
  return always(read_go_metadata(inspection.files, build.folder));
}

struct BuildSystem {
  std::string_view name;
  /// The attribute by which a recipe names the project's folder; empty if that is always the root.
  std::string_view folder_attribute;
  /// The names of build files, of which a project of this build system has at least one.
  std::vector<std::string_view> files;
  Reader (*open)(Inspection&, Build&);
  /// Returns the options that the recipe passes to the build in a configuration. Null if the
  /// project's needs do not depend on options.
  Settings (*settings)(const Recipe&, const Configuration&, const MethodUses&) = nullptr;
};

/// The table's entry for the build system `name`; null if spacklint has no reader for it.
const BuildSystem* reader_for(std::string_view name, const Recipe& recipe) {
  static const std::vector<BuildSystem> kSystems = {
      {"autotools",
       "configure_directory",
       {"configure", "configure.ac", "configure.in"},
       open_autotools,
       configure_settings},
      {"cargo", "build_directory", {"Cargo.toml"}, open_cargo},
      {"cmake", "root_cmakelists_dir", {"CMakeLists.txt"}, open_cmake, cmake_settings},
      {"go", "build_directory", {"go.mod"}, open_go},
      {"makefile",
       "build_directory",
       {"Makefile", "makefile", "GNUmakefile"},
       open_makefile,
       make_settings},
      {"meson", "root_mesonlists_dir", {"meson.build"}, open_meson, meson_settings},
      {"perl", "", {"Makefile.PL", "Build.PL"}, open_perl},
      {"python_pip",
       "build_directory",
       {"pyproject.toml", "setup.py", "setup.cfg", "PKG-INFO"},
       open_python},
  };
  // R packages are recognised by their name or their dependency on R, since Spack gives them the
  // generic build system.
  static const BuildSystem kR{"r", "", {"DESCRIPTION"}, open_r};
  const auto found = std::ranges::find(kSystems, name, &BuildSystem::name);
  if (found != kSystems.end()) return &*found;
  return recipe.name.starts_with("r-") || recipe.may_depend_on("r") ? &kR : nullptr;
}

/// Reads the project once for each distinct `Settings` of the build's configurations.
void read_configurations(Inspection& inspection, const BuildSystem& system, Build& build) {
  const Reader read = system.open(inspection, build);
  std::vector<std::pair<Settings, std::shared_ptr<const Metadata>>> readings;
  std::set<std::pair<std::string, std::string>> unread;
  for (auto& [configuration, metadata] : build.configurations) {
    const Settings settings =
        system.settings == nullptr
            ? Settings()
            : system.settings(inspection.recipe, *configuration, inspection.methods);
    const auto known = std::ranges::find(
        readings, settings, [](const auto& each) -> const Settings& { return each.first; });
    metadata =
        known != readings.end()
            ? known->second
            : readings
                  .emplace_back(settings, std::make_shared<Metadata>(inspection.doubtful.applied_to(
                                              read(settings), inspection.files)))
                  .second;
    unread.insert(metadata->unread.begin(), metadata->unread.end());
  }
  for (const auto& [what, reason] : unread) inspection.pass_over(what + " was", reason);
}

/// Reads the project of the build system `name` into the inspection, and returns whether the
/// sources have such a project.
Truth read_system(Inspection& inspection, std::string_view name, Build build) {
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
  auto folder =
      system->folder_attribute.empty() ? "" : folder_named_by(recipe, system->folder_attribute);
  if (!folder)
    folder =
        folder_returned_by(system->folder_attribute, inspection.configurations, inspection.methods);
  if (!folder) {
    pass_over(fmt::format("the recipe computes `{}`", system->folder_attribute));
    return Truth::Maybe;
  }
  const auto has = [&](std::string_view file) {
    return inspection.files.has(path_within(*folder, file));
  };
  const bool has_project = std::ranges::any_of(system->files, has) ||
                           (name == "python_pip" && !wheel_metadata_path(inspection.files).empty());
  if (!has_project)
    pass_over(fmt::format("the sources have no {}", path_within(*folder, system->files[0])));
  build.folder = *folder;
  read_configurations(inspection, *system, build);
  inspection.builds.push_back(std::move(build));
  // A missing Makefile proves nothing, since a recipe often writes it itself or names another file.
  return has_project || name != "makefile" ? truth_of(has_project) : Truth::Maybe;
}

/// Also reads Cargo.toml or go.mod in the top folder if the recipe depends on Rust or Go, since
/// another build system, or the recipe's own code, often runs Cargo or Go there.
void read_toolchains(Inspection& inspection) {
  for (const auto& [name, tool] : {std::pair("cargo", "rust"), std::pair("go", "go")}) {
    const BuildSystem& system = *reader_for(name, inspection.recipe);
    Build build;
    for (const Configuration& each : inspection.configurations) {
      if (each.build_system() != name && !lines_on(inspection, each, tool, Truth::Yes).empty())
        build.configurations.emplace_back(&each, nullptr);
    }
    if (build.configurations.empty() || !inspection.files.has(system.files[0])) continue;
    read_configurations(inspection, system, build);
    inspection.builds.push_back(std::move(build));
  }
}

}  // namespace

void Inspection::read_builds() {
  std::map<std::string_view, Build> by_system;
  for (const Configuration& each : configurations)
    by_system[each.build_system()].configurations.emplace_back(&each, nullptr);
  if (by_system.empty()) {
    pass_over("the build was", "the recipe allows no configuration of it on Linux");
    has_project = Truth::Maybe;
  }
  for (auto& [name, build] : by_system)
    has_project = either(has_project, read_system(*this, name, std::move(build)));
  read_toolchains(*this);
  if (has_project == Truth::Yes && recipe.knows(kDependencies) && !recipe.knows(kConflicts))
    pass_over("the ranges of the dependencies were", "the recipe is only partly understood");
  if (has_project == Truth::Yes && !recipe.knows(kDependencies))
    pass_over("the dependencies were", "the recipe is only partly understood");
}

}  // namespace spacklint::upstream
