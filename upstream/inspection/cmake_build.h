#pragma once

#include <functional>

#include "upstream/inspection/inspection.h"

namespace spacklint::upstream {

/// Gives the build its `project`, and returns what reads that under a recipe's settings.
std::function<Metadata(const Settings&)> open_cmake(Inspection& inspection, Build& build);

/// Whether the repository's recipe for CMake lets version 4 take a project that asks for an old
/// one.
bool cmake_takes_old_projects(const Index& index);

}  // namespace spacklint::upstream
