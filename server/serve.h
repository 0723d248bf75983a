#pragma once

#include <functional>

#include "driver/settings.h"
#include "lint/store/store.h"

namespace spacklint::server {

/// What the server was started with.
struct Launch {
  SettingsRequest settings;
  unsigned jobs = 1;
  /// Called for each project, and again when that is reloaded.
  std::function<StoreAccess()> open_store;
  /// The server ends when this process has; 0 for none.
  unsigned client_process = 0;
};

/// Speaks the protocol on standard input and output, and ends the process as that says.
[[noreturn]] void serve(const Launch& launch);

}  // namespace spacklint::server
