#include "upstream/inspection/python_build.h"

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "upstream/metadata/readers.h"
#include "upstream/python/project.h"
#include "upstream/recipe/build_folder.h"

namespace spacklint::upstream {
namespace {

Metadata read_inner(const Files& files, const InnerProject& inner) {
  // Do not trust any option's default, since the build backend, the project's own tables and the
  // recipe may all pass options.
  const Settings settings{.has_others = true};
  Metadata metadata;
  switch (inner.system) {
    case InnerProject::System::CMake: {
      cmake::Project project(files, inner.folder);
      cmake::Configured configured = cmake::configure(project, settings);
      metadata.needs = std::move(configured.needs);
      metadata.unread = std::move(configured.unread);
      break;
    }
    case InnerProject::System::Meson:
      return read_meson_metadata(files, inner.folder);
    case InnerProject::System::Cargo:
      return read_cargo_metadata(files, inner.folder);
  }
  return metadata;
}

/// If the metadata names no licence, looks for an SPDX tag at the top of the `__init__.py` of the
/// project's own package.
void add_license_of_package(const Inspection& inspection, const std::string& folder,
                            Metadata& metadata) {
  static const Regex kTag(
      R"(^(?:\xEF\xBB\xBF)?(?:(?:#.*+)?\r?\n){0,30}?#[ \t]*+SPDX-License-Identifier:[ \t]*+([^\r\n]++))");
  for (std::string_view name = inspection.recipe.name; metadata.license.empty() && !name.empty();
       name = contains(name, "-") ? name.substr(name.find('-') + 1) : "") {
    for (const std::string_view above : {"", "src/"}) {
      const std::string path =
          path_within(folder, std::string(above) + replace_all(name, "-", "_") + "/__init__.py");
      const std::string* text = inspection.files.text(path);
      if (const auto tag = text != nullptr ? kTag.search(*text) : std::nullopt) {
        metadata.license = trim((*tag)[1]);
        metadata.license_line = {path, static_cast<std::size_t>((*tag)[1].data() - text->data())};
      }
    }
  }
}

}  // namespace

Metadata read_python_build(const Inspection& inspection, const std::string& folder) {
  const Recipe& recipe = inspection.recipe;
  const bool has_options = overrides(recipe, "config_settings") ||
                           overrides(recipe, "global_options") ||
                           overrides(recipe, "install_options") || overrides(recipe, "install");
  PythonProject project = read_python_project(inspection.files, folder, has_options);
  Metadata& all = project.metadata;
  for (const InnerProject& inner : project.inner) {
    Metadata part = read_inner(inspection.files, inner);
    std::ranges::move(part.needs, std::back_inserter(all.needs));
    std::ranges::move(part.unread, std::back_inserter(all.unread));
    all.is_complete = all.is_complete && part.is_complete;
  }
  add_license_of_package(inspection, folder, all);
  return std::move(all);
}

}  // namespace spacklint::upstream
