#pragma once

#include <functional>

#include "upstream/inspection/inspection.h"

namespace spacklint::upstream {

/// Sets `build.project` to the CMake project, and returns a function that reads the project under a
/// recipe's settings.
std::function<Metadata(const Settings&)> open_cmake(Inspection& inspection, Build& build);

/// Whether the repository's recipe for CMake makes CMake 4 accept a project whose minimum required
/// version is too old for it.
bool cmake_takes_old_projects(const Index& index);

}  // namespace spacklint::upstream
