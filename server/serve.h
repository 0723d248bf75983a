#pragma once

#include "driver/settings.h"

namespace spacklint::server {

/// Speaks the protocol on standard input and output, and ends the process as that says.
[[noreturn]] void serve(const SettingsRequest& request, unsigned jobs);

}  // namespace spacklint::server
