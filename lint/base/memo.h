#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "lint/base/string_table.h"
#include "lint/base/trace.h"

namespace spacklint {

/// Values that are each computed once, by whichever thread asks first. A computation may ask for
/// other keys, but not in a cycle. What it looked at is noted for everyone who gets its value.
template <typename T>
class Memo {
 public:
  template <typename Compute>
  const T& get(std::string_view key, Compute&& compute) const {
    Slot& slot = slots_.find_or_add(key, [] { return Slot(); });
    if (!slot.is_ready) {
      const std::lock_guard lock(slot.mutex);
      if (!slot.value) {
        const Tracing tracing(&slot.trace);
        slot.value.emplace(compute());
      }
      slot.is_ready.store(true, std::memory_order_release);
    }
    Tracing::note(slot.trace);
    return *slot.value;
  }

 private:
  struct Slot {
    std::atomic<bool> is_ready = false;
    Trace trace;
    std::optional<T> value;
    std::mutex mutex;
  };

  mutable StringTable<Slot> slots_;
};

}  // namespace spacklint
