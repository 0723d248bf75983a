#pragma once

#include "driver/check.h"

namespace spacklint {

/// A result as the cache keeps it.
std::string encode_result(CheckResult result);
/// Throws DamagedCache.
CheckResult decode_result(std::string_view bytes);

}  // namespace spacklint
