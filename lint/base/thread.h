#pragma once

#include <pthread.h>

#include <cstddef>
#include <functional>
#include <future>
#include <utility>

namespace spacklint {

/// What the evaluator's deepest nesting fits. A system's default can be as little as 128 KiB, and
/// is 2 MiB under the `ulimit -s unlimited` of most clusters.
constexpr std::size_t kStackBytes = std::size_t{8} << 20;

/// A thread with a stack of kStackBytes, which is waited for when this ends. `work` must not throw.
class Thread {
 public:
  explicit Thread(std::function<void()> work);
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  ~Thread();

 private:
  std::function<void()> work_;
  pthread_t handle_{};
};

/// Work on a Thread of its own, with its result or what it threw.
template <typename Result>
class Task {
 public:
  /// `on_end` is called on that thread, once the result is ready.
  explicit Task(
      std::function<Result()> work, std::function<void()> on_end = [] {})
      : work_(std::move(work)),
        result_(work_.get_future()),
        thread_([this, on_end = std::move(on_end)] {
          work_();
          on_end();
        }) {}

  bool has_ended() const {
    return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }
  /// Waits for the work. To be called once.
  Result take() { return result_.get(); }

 private:
  std::packaged_task<Result()> work_;
  std::future<Result> result_;
  Thread thread_;
};

/// Calls `work` from the main thread, on another one if `ulimit -s` is below kStackBytes.
int with_full_stack(const std::function<int()>& work);

}  // namespace spacklint
