#pragma once

#include "upstream/inspection/inspection.h"

namespace spacklint::upstream {

/// What the Python project in `folder` needs, including the needs of any CMake, Meson or Cargo
/// project inside it.
Metadata read_python_build(const Inspection& inspection, const std::string& folder);

}  // namespace spacklint::upstream
