#include "upstream/inspection/script_builds.h"

#include "upstream/autoconf/project.h"
#include "upstream/make/build.h"
#include "upstream/meson/project.h"
#include "upstream/recipe/build_folder.h"

namespace spacklint::upstream {

std::function<Metadata(const Settings&)> open_meson(Inspection& inspection, Build& build) {
  return std::bind_front(&meson::Project::set_up,
                         std::make_shared<meson::Project>(inspection.files, build.folder));
}

std::function<Metadata(const Settings&)> open_autotools(Inspection& inspection, Build& build) {
  if (overrides(inspection.recipe, "configure")) {
    inspection.pass_over("the build was", "the recipe has a `configure` phase of its own");
    return [](const Settings&) { return Metadata(); };
  }
  build.runs_configure = true;
  return std::bind_front(&autoconf::Project::configure,
                         std::make_shared<autoconf::Project>(inspection.files, build.folder));
}

std::function<Metadata(const Settings&)> open_makefile(Inspection& inspection, Build& build) {
  return [&inspection, folder = build.folder](const Settings& settings) {
    Metadata metadata = make::read_build(inspection.files, folder, settings);
    // Treat a need for `ld` as a need for C, unless the recipe has C++, since Spack's wrapper for
    // ld works with the settings of either language.
    for (Need& need : metadata.needs) {
      if (need.kind == Need::Kind::Tool && need.name == "ld") {
        need.kind = Need::Kind::Language;
        need.name = "c";
        need.is_certain = need.is_certain && !inspection.recipe.may_depend_on("cxx");
      }
    }
    return metadata;
  };
}

}  // namespace spacklint::upstream
