#pragma once

#include <functional>
#include <list>

#include "lint/base/thread.h"

namespace spacklint::fetch {

/// Runs what would block an event loop, each task on a thread of its own.
class Background {
 public:
  /// The function that a task returns, which `collect` then runs on the event loop's thread.
  using Sequel = std::function<void()>;

  /// `wake` is called, on another thread, when a task has ended.
  explicit Background(std::function<void()> wake) : wake_(std::move(wake)) {}

  void start(std::function<Sequel()> work) { tasks_.emplace_back(std::move(work), wake_); }

  /// Runs the functions that the finished tasks have returned, or rethrows a task's exception.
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

  /// Waits for the tasks to end, and discards the functions that they return without running them.
  void abandon() { tasks_.clear(); }

 private:
  std::function<void()> wake_;
  std::list<Task<Sequel>> tasks_;
};

}  // namespace spacklint::fetch
