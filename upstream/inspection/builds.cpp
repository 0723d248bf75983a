#include <fmt/format.h>
#include <algorithm>
#include "lint/base/strings.h"
#include "upstream/inspection/inspection.h"
#include "upstream/metadata/readers.h"
#include "upstream/recipe/build_folder.h"

namespace spacklint::upstream {
namespace {

std::vector<Need> configure_with(Inspection& inspection, cmake::Project& project,
                                 const cmake::Settings& settings) {
  cmake::Configured configured = cmake::configure(project, settings);
  if (configured.ran_out)
    inspection.pass_over("a part of the CMake project was", "it is past a limit");
  return std::move(configured.needs);
}

void read_cmake(Inspection& inspection, Build& build) {
  auto project = std::make_unique<cmake::Project>(inspection.files, build.folder);
  if (const std::string top = path_within(build.folder, "CMakeLists.txt");
      project->script(top) == nullptr) {
    if (inspection.files.has(top))
      inspection.pass_over("the build was", fmt::format("the text of {} is not known", top));
    return;
  }
  std::map<std::pair<cmake::Bindings, bool>, std::shared_ptr<std::vector<Need>>> by_settings;
  for (auto& [configuration, needs] : build.configurations) {
    const cmake::Settings settings =
        cmake_settings(inspection.recipe, *configuration, inspection.methods);
    auto& known = by_settings[{settings.given, settings.has_others}];
    if (known == nullptr)
      known = std::make_shared<std::vector<Need>>(configure_with(inspection, *project, settings));
    needs = known;
  }
  build.project = std::move(project);
}

void read_python(Inspection& inspection, Build& build) {
  Metadata& metadata = build.metadata = read_python_metadata(inspection.files, build.folder);
  const auto builds_with = [&](std::string_view backend) {
    return std::ranges::any_of(metadata.needs, [&](const Need& need) {
      return need.is_for_build && need.name == backend;
    });
  };
  // What these backends pass on is not known, so only the languages of their projects count.
  std::vector<Need> of_backend;
  if (builds_with("meson-python"))
    of_backend = read_meson_metadata(inspection.files, build.folder).needs;
  if (builds_with("scikit-build-core") || builds_with("scikit-build")) {
    cmake::Project project(inspection.files, build.folder);
    of_backend = configure_with(inspection, project, {.has_others = true});
  }
  std::ranges::copy_if(of_backend, std::back_inserter(metadata.needs),
                       [](const Need& need) { return need.kind == Need::Kind::Language; });
}

void read_meson(Inspection& inspection, Build& build) {
  build.metadata = read_meson_metadata(inspection.files, build.folder);
}

void read_autotools(Inspection& inspection, Build& build) {
  if (overrides(inspection.recipe, "configure")) {
    inspection.pass_over("the build was", "the recipe has a `configure` phase of its own");
    return;
  }
  build.runs_configure = true;
  build.metadata = read_autoconf_metadata(inspection.files, build.folder);
}

void read_r(Inspection& inspection, Build& build) {
  build.metadata = read_r_metadata(inspection.files);
}

struct BuildSystem {
  std::string_view name;
  /// The attribute by which a recipe names the project's folder; empty if that is always the root.
  std::string_view folder_attribute;
  /// A project has at least one of these.
  std::vector<std::string_view> files;
  void (*read)(Inspection&, Build&);
};

/// Null for a build system that has no reader.
const BuildSystem* reader_for(std::string_view name, const Recipe& recipe) {
  static const std::vector<BuildSystem> kSystems = {
      {"cmake", "root_cmakelists_dir", {"CMakeLists.txt"}, read_cmake},
      {"python_pip",
       "build_directory",
       {"pyproject.toml", "setup.py", "setup.cfg", "PKG-INFO"},
       read_python},
      {"meson", "root_mesonlists_dir", {"meson.build"}, read_meson},
      {"autotools",
       "configure_directory",
       {"configure", "configure.ac", "configure.in"},
       read_autotools}};
  // Spack gives R's packages the generic build system.
  static const BuildSystem kR{"r", "", {"DESCRIPTION"}, read_r};
  const auto found = std::ranges::find(kSystems, name, &BuildSystem::name);
  if (found != kSystems.end()) return &*found;
  return recipe.name.starts_with("r-") || recipe.may_depend_on("r") ? &kR : nullptr;
}

/// Returns whether the sources have a project of that build system.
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
  build.folder = *folder;
  system->read(inspection, build);
  for (const auto& [what, reason] : build.metadata.unread)
    inspection.pass_over(what + " was", reason);
  inspection.builds.push_back(std::move(build));
  return truth_of(has_project);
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
  if (has_project == Truth::Yes && !recipe.knows(kDependencies))
    pass_over("the dependencies were", "the recipe is only partly understood");
}

}  // namespace spacklint::upstream
