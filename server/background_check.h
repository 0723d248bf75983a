#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lint/base/thread.h"
#include "server/project.h"

namespace spacklint::server {

/// Finds, on a thread of its own, what the saves so far have broken elsewhere and in the whole
/// graph.
class BackgroundCheck {
 public:
  using ByPath = std::map<std::string, std::vector<Finding>>;

  /// `earlier` has the texts that the saved files had when they were opened. A search that is under
  /// way is finished first, and its result dropped.
  void start(const Launch& launch, const Project& project, OpenTexts earlier);
  bool is_busy() const { return running_.has_value(); }
  /// The findings of a search that has just ended.
  std::optional<ByPath> take();

 private:
  std::function<ByPath()> waiting_;
  std::optional<Task<ByPath>> running_;
};

}  // namespace spacklint::server
