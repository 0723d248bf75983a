#pragma once

#include <string>
#include <vector>

#include "server/focus.h"

namespace spacklint::server {

/// One place where a package or a variant is named.
struct Use {
  Location location;
  /// The place as a Range of the Language Server Protocol.
  Json range;
  bool is_declaration = false;
  /// Why a rename cannot simply write the new name at this place; empty if it can.
  std::string obstacle{};
};

/// Finds the uses of the package or variant under the cursor, in all repositories and in the
/// project's configuration, sorted by path. Open files are read with their unsaved edits.
std::vector<Use> find_uses(Focus& focus);

}  // namespace spacklint::server
