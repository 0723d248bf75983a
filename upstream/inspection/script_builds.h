#pragma once

#include <functional>

#include "upstream/inspection/inspection.h"

/// Each of these three functions returns a function that reads the build's project under a recipe's
/// settings.
namespace spacklint::upstream {

std::function<Metadata(const Settings&)> open_meson(Inspection& inspection, Build& build);
std::function<Metadata(const Settings&)> open_autotools(Inspection& inspection, Build& build);
std::function<Metadata(const Settings&)> open_makefile(Inspection& inspection, Build& build);

}  // namespace spacklint::upstream
