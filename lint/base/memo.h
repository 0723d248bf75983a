#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "lint/base/trace.h"

namespace spacklint {

/// Lets a map with string keys be searched with a string_view.
struct StringHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const {
    return std::hash<std::string_view>()(text);
  }
};

template <typename T>
using StringMap = std::unordered_map<std::string, T, StringHash, std::equal_to<>>;

/// Values that are each computed once, by whichever thread asks first. A computation may ask for
/// other keys, but not in a cycle. What it looked at is noted for everyone who gets its value.
template <typename T>
class Memo {
 public:
  template <typename Compute>
  const T& get(std::string_view key, Compute&& compute) const {
    Slot& slot = slot_for(key);
    const std::lock_guard lock(slot.mutex);
    if (!slot.value) {
      const Tracing tracing(&slot.trace);
      slot.value.emplace(compute());
    }
    Tracing::note(slot.trace);
    return *slot.value;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<T> value;
    Trace trace;
  };

  Slot& slot_for(std::string_view key) const {
    const std::lock_guard lock(mutex_);
    const auto found = slots_.find(key);
    return found != slots_.end() ? found->second : slots_[std::string(key)];
  }

  mutable std::mutex mutex_;
  mutable StringMap<Slot> slots_;
};

}  // namespace spacklint
