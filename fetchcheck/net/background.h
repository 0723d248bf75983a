#pragma once

#include <functional>
#include <list>

#include "lint/base/thread.h"

namespace spacklint::fetch {

/// Runs what would block an event loop, each task on a thread of its own.
class Background {
 public:
  /// What is left to do on the loop's thread.
  using Sequel = std::function<void()>;

  /// `wake` is called, on another thread, when a task has ended.
  explicit Background(std::function<void()> wake) : wake_(std::move(wake)) {}

  void start(std::function<Sequel()> work) { tasks_.emplace_back(std::move(work), wake_); }

  /// Runs the sequels of the tasks that have ended, or throws what one of them threw.
  void collect() {
    for (auto task = tasks_.begin(); task != tasks_.end();) {
      if (!task->has_ended()) {
        ++task;
        continue;
      }
      task->take()();
      task = tasks_.erase(task);
    }
  }

  /// Waits for the tasks, and drops their sequels.
  void abandon() { tasks_.clear(); }

 private:
  std::function<void()> wake_;
  std::list<Task<Sequel>> tasks_;
};

}  // namespace spacklint::fetch
