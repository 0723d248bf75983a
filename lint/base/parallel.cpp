#include "lint/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <list>
#include <mutex>
#include <system_error>

#include <stdexcept>
#include "lint/base/platform.h"
#include "lint/base/thread.h"

namespace spacklint {

unsigned available_cores() {
  static const unsigned cores = [] {
    const unsigned assigned = std::max(1U, platform::assigned_cores());
    return std::min(assigned, platform::quota_in_cores().value_or(assigned));
  }();
  return cores;
}

void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::exception_ptr failure;
  std::once_flag failed;
  const auto stop = [&] {
    next = count;
    std::call_once(failed, [&] { failure = std::current_exception(); });
  };
  const auto drain = [&] {
    // An exception that is not caught below is a bug in spacklint. It is left uncaught, so that the
    // crash report shows where it was thrown.
    try {
      for (std::size_t item = next++; item < count; item = next++) work(item);
    } catch (const std::runtime_error&) {
      stop();
    } catch (const std::bad_alloc&) {
      stop();
    }
  };
  {
    std::list<Thread> threads;
    try {
      for (std::size_t i = 1; i < std::min<std::size_t>(jobs, count); ++i)
        threads.emplace_back(drain);
    } catch (const std::system_error&) {
      // No more threads can be started, as on a login node that limits each user's threads. The
      // threads that did start do all the work.
    }
    drain();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace spacklint
