#pragma once

#include <map>
#include <string>

#include "lint/config/configuration.h"
#include "lint/repo/workspace.h"
#include "lint/report/finding.h"

namespace spacklint {

/// Holds the commits at which configurations pin the builtin repository against the one to look up.
class BuiltinPins {
 public:
  explicit BuiltinPins(const Workspace& workspace) : workspace_(workspace) {}

  /// The configuration's `commit` or `tag`. Null if it has neither, or if git shows that the
  /// repository at hand is there. A branch moves, so nothing can be said of one.
  const yaml::Node* unmet_in(const config::Configuration& configuration);

 private:
  const Workspace& workspace_;
  std::map<std::string, bool> is_met_;
};

/// The notes on one commit share an identity.
Finding note_on_pin(const config::Configuration& configuration, const yaml::Node& pin);

}  // namespace spacklint
