#include "lint/base/deferred_signals.h"

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace spacklint {
namespace {

constexpr std::array kDeferrable = {SIGINT, SIGTERM, SIGHUP};

// The signal that arrived while signals were deferred. A handler records it, because a signal mask
// would leave every other thread free to take the signal.
std::atomic<int> deferred_signal = 0;
std::mutex deferral_mutex;
int deferrals = 0;
std::array<struct sigaction, kDeferrable.size()> actions_before;

}  // namespace

DeferredSignals::DeferredSignals() {
  const std::lock_guard lock(deferral_mutex);
  if (deferrals++ > 0) return;
  struct sigaction defer {};
  defer.sa_handler = [](int signal) { deferred_signal = signal; };
  defer.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < kDeferrable.size(); ++i)
    ::sigaction(kDeferrable[i], &defer, &actions_before[i]);
}

DeferredSignals::~DeferredSignals() {
  const std::lock_guard lock(deferral_mutex);
  if (--deferrals > 0) return;
  for (std::size_t i = 0; i < kDeferrable.size(); ++i)
    ::sigaction(kDeferrable[i], &actions_before[i], nullptr);
  if (const int signal = deferred_signal.exchange(0)) std::raise(signal);
}

}  // namespace spacklint
