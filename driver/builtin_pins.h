#pragma once

#include <map>
#include <string>

#include "lint/config/configuration.h"
#include "lint/repo/workspace.h"
#include "lint/report/finding.h"

namespace spacklint {

/// Compares the commits at which configurations pin the builtin repository with the checkout of
/// that repository that this run uses.
class BuiltinPins {
 public:
  explicit BuiltinPins(const Workspace& workspace) : workspace_(workspace) {}

  /// Returns the `commit` or `tag` at which the configuration pins the builtin repository. Null if
  /// there is no pin, or if git shows that the checkout in use is at that commit. A `branch` moves,
  /// so it counts as a pin only in a fork, whose recipes differ from those of spack-packages.
  const yaml::Node* unmet_in(const config::Configuration& configuration);

 private:
  const Workspace& workspace_;
  std::map<std::string, bool> is_met_;
};

/// The `not-checked` note that the builtin repository in use is not at the pinned commit. The notes
/// on one commit share an identity, so that they are merged.
Finding note_on_pin(const config::Configuration& configuration, const yaml::Node& pin);

}  // namespace spacklint
