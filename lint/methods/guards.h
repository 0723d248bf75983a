#pragma once

#include <functional>

#include "lint/methods/method_uses.h"

namespace spacklint {

/// Whether some test that decides if `use` is reached passes `matches`.
bool is_guarded_by(const MethodUses& methods, const SpecUse& use,
                   const std::function<bool(const SpecUse&)>& matches);

/// Whether that also depends on a test of which nothing is known.
bool has_opaque_guard(const SpecUse& use);

}  // namespace spacklint
