#pragma once

#include <pthread.h>

#include <cstddef>
#include <functional>
#include <future>
#include <utility>

namespace spacklint {

/// The stack size that the evaluator's deepest recursion needs. A system's default for threads can
/// be as little as 128 KiB, and is 2 MiB under the `ulimit -s unlimited` of most clusters.
constexpr std::size_t kStackBytes = std::size_t{8} << 20;

/// A thread with a stack of kStackBytes, which the destructor joins. `work` must not throw.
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

/// Runs a function on a Thread of its own, and keeps its result or the exception that it threw.
template <typename Result>
class Task {
 public:
  /// `on_end` is called on the task's thread, once the result is ready.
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
  /// Waits for the work to end, and returns its result or rethrows its exception. Call it only
  /// once.
  Result take() { return result_.get(); }

 private:
  std::packaged_task<Result()> work_;
  std::future<Result> result_;
  Thread thread_;
};

/// Runs `work` with a stack of at least kStackBytes, and returns its result. Call this from the
/// main thread. It uses a new thread only if `ulimit -s` is too low.
int with_full_stack(const std::function<int()>& work);

}  // namespace spacklint
