#pragma once

#include <functional>

#include "driver/settings.h"
#include "lint/store/store.h"

namespace spacklint::server {

/// What the server was started with.
struct Launch {
  SettingsRequest settings;
  unsigned jobs = 1;
  /// Opens the cache's store. It is called each time that a project is loaded or reloaded.
  std::function<StoreAccess()> open_store;
  /// The id of the editor's process, or 0 for none. The server exits when that process has ended.
  unsigned client_process = 0;
};

/// Speaks the Language Server Protocol on standard input and output, and exits with the status that
/// the protocol prescribes.
[[noreturn]] void serve(const Launch& launch);

}  // namespace spacklint::server
