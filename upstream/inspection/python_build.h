#pragma once

#include "upstream/inspection/inspection.h"

namespace spacklint::upstream {

/// What the Python project in `folder` needs, with the projects of other build systems in it.
Metadata read_python_build(const Inspection& inspection, const std::string& folder);

}  // namespace spacklint::upstream
