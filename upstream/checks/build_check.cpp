#include "lint/base/strings.h"
#include "upstream/checks/checks.h"
#include "upstream/metadata/readers.h"
#include "upstream/recipe/build_folder.h"
#include "upstream/rules.h"

namespace spacklint::upstream {
namespace {

using Configurations = std::vector<const Configuration*>;

void check_metadata(Inspection& inspection, const Configurations& configurations,
                    const Metadata& metadata) {
  for (const Configuration* configuration : configurations) {
    for (const Need& need : metadata.needs) check_need(inspection, *configuration, need);
  }
  check_license(inspection, metadata);
}

std::vector<Need> configure_with(Inspection& inspection, cmake::Project& project,
                                 const cmake::Settings& settings) {
  cmake::Configured configured = cmake::configure(project, settings);
  Finding* note = configured.ran_out
                      ? inspection.report(
                            kUnreadSource, inspection.version.site, "cmake",
                            "the budget for the CMake project ran out, so its end was not checked")
                      : nullptr;
  if (note != nullptr) note->severity = Severity::Note;
  return std::move(configured.needs);
}

void check_cmake(Inspection& inspection, const Configurations& configurations,
                 const std::string& folder) {
  cmake::Project project(inspection.files, folder);
  if (project.script(path_within(folder, "CMakeLists.txt")) == nullptr) return;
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

}  // namespace

void check_build(Inspection& inspection) {
  const Recipe& recipe = inspection.recipe;
  std::map<std::string_view, Configurations> by_system;
  for (const Configuration& each : inspection.configurations)
    by_system[each.build_system()].push_back(&each);
  for (const auto& [system, configurations] : by_system) {
    if (system == "cmake") {
      if (const auto folder = folder_named_by(recipe, "root_cmakelists_dir"))
        check_cmake(inspection, configurations, *folder);
    } else if (system == "python_pip") {
      if (const auto folder = folder_named_by(recipe, "build_directory"))
        check_python(inspection, configurations, *folder);
    } else if (system == "meson") {
      if (const auto folder = folder_named_by(recipe, "root_mesonlists_dir"))
        check_metadata(inspection, configurations, read_meson_metadata(inspection.files, *folder));
    } else if (system == "autotools") {
      const auto folder = folder_named_by(recipe, "configure_directory");
      if (!folder || overrides(recipe, "configure")) continue;
      check_configure_script(inspection, *configurations[0], *folder);
      check_metadata(inspection, configurations, read_autoconf_metadata(inspection.files, *folder));
      check_configure_options(inspection, *folder);
    } else if (recipe.name.starts_with("r-") || recipe.may_depend_on("r")) {
      check_metadata(inspection, configurations, read_r_metadata(inspection.files));
    }
  }
}

}  // namespace spacklint::upstream
