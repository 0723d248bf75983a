#pragma once

#include <functional>
#include <future>
#include <list>
#include <thread>

namespace spacklint::fetch {

/// Runs what would block an event loop, each task on a thread of its own.
class Background {
 public:
  /// What is left to do on the loop's thread.
  using Sequel = std::function<void()>;

  /// `wake` is called, on another thread, when a task has ended.
  explicit Background(std::function<void()> wake) : wake_(std::move(wake)) {}

  void start(std::function<Sequel()> work) {
    std::packaged_task<Sequel()> task(std::move(work));
    std::future<Sequel> sequel = task.get_future();
    tasks_.push_back({std::move(sequel), std::jthread([this, task = std::move(task)]() mutable {
                        task();
                        wake_();
                      })});
  }

  /// Runs the sequels of the tasks that have ended, or throws what one of them threw.
  void collect() {
    for (auto task = tasks_.begin(); task != tasks_.end();) {
      if (task->sequel.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        ++task;
        continue;
      }
      task->sequel.get()();
      task = tasks_.erase(task);
    }
  }

  /// Waits for the tasks, and drops their sequels.
  void abandon() { tasks_.clear(); }

 private:
  struct Task {
    std::future<Sequel> sequel;
    std::jthread thread;
  };
  std::function<void()> wake_;
  std::list<Task> tasks_;
};

}  // namespace spacklint::fetch
