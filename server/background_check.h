#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lint/base/thread.h"
#include "server/project.h"

namespace spacklint::server {

/// Checks, on a thread of its own, what the files saved so far have broken in other files and in
/// the whole dependency graph.
class BackgroundCheck {
 public:
  using ByPath = std::map<std::string, std::vector<Finding>>;

  /// Starts a check. `earlier` has the texts that the saved files had when they were opened. A
  /// check that is already running is finished first, and its result is dropped.
  void start(const Launch& launch, const Project& project, OpenTexts earlier);
  bool is_busy() const { return running_.has_value(); }
  /// Returns the findings of the latest check if it has just ended, and otherwise nothing.
  std::optional<ByPath> take();

 private:
  std::function<ByPath()> waiting_;
  std::optional<Task<ByPath>> running_;
};

}  // namespace spacklint::server
