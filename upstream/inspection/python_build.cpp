#include "upstream/inspection/python_build.h"

#include "upstream/metadata/readers.h"
#include "upstream/python/project.h"

namespace spacklint::upstream {
namespace {

Metadata read_inner(const Files& files, const InnerProject& inner) {
  // The backend, the project's tables and the recipe all pass options, so no default counts.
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

}  // namespace

Metadata read_python_build(const Inspection& inspection, const std::string& folder) {
  PythonProject project = read_python_project(inspection.files, folder);
  Metadata& all = project.metadata;
  for (const InnerProject& inner : project.inner) {
    Metadata part = read_inner(inspection.files, inner);
    std::ranges::move(part.needs, std::back_inserter(all.needs));
    std::ranges::move(part.unread, std::back_inserter(all.unread));
    all.is_complete = all.is_complete && part.is_complete;
    
  }
  return std::move(all);
}

}  // namespace spacklint::upstream
