#pragma once

#include <array>
#include <csignal>

namespace spacklint::trial {

/// While one exists, Ctrl-C, a hang-up or SIGTERM only makes `interrupted()` true, so that running
/// tasks can be ended and finished ones reported.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

 private:
  static constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP};
  std::array<struct sigaction, kSignals.size()> before_{};
};

bool interrupted();

}  // namespace spacklint::trial
