#pragma once

#include <string>
#include <vector>

#include "server/focus.h"

namespace spacklint::server {

/// One place where a package or a variant is named.
struct Use {
  Location location;
  /// A Range of the protocol.
  Json range;
  bool is_declaration = false;
  /// Why another name cannot simply be written there; empty if it can.
  std::string obstacle{};
};

/// Those of the focused package or variant, in all repositories and in the project's configuration,
/// by path. Open files count as they are typed.
std::vector<Use> find_uses(Focus& focus);

}  // namespace spacklint::server
