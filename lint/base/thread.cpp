#include "lint/base/thread.h"

#include <sys/resource.h>

#include <system_error>
#include "lint/base/fault_report.h"

namespace spacklint {

Thread::Thread(std::function<void()> work) : work_(std::move(work)) {
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, kStackBytes);
  const auto run = [](void* thread) -> void* {
    const SignalStack signal_stack;
    static_cast<Thread*>(thread)->work_();
    return nullptr;
  };
  const int code = ::pthread_create(&handle_, &attributes, run, this);
  ::pthread_attr_destroy(&attributes);
  if (code != 0) throw std::system_error(code, std::generic_category(), "cannot start a thread");
}

Thread::~Thread() { ::pthread_join(handle_, nullptr); }

int with_full_stack(const std::function<int()>& work) {
  rlimit stack{};
  if (::getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur >= kStackBytes) return work();
  return Task<int>(work).take();
}

}  // namespace spacklint
