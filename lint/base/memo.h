#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string_view>
#include <utility>

#include "lint/base/invariant.h"
#include "lint/base/string_table.h"

namespace spacklint {

/// Asserts that the computation of a value does not ask for that value, which would wait for ever.
class CycleGuard {
 public:
  explicit CycleGuard(const void* value) : value_(value), outer_(std::exchange(innermost(), this)) {
    for (const CycleGuard* each = outer_; each != nullptr; each = each->outer_)
      SPACKLINT_ASSERT(each->value_ != value);
  }
  CycleGuard(const CycleGuard&) = delete;
  CycleGuard& operator=(const CycleGuard&) = delete;
  ~CycleGuard() { innermost() = outer_; }

 private:
  static const CycleGuard*& innermost() {
    thread_local const CycleGuard* guard = nullptr;
    return guard;
  }

  const void* value_;
  const CycleGuard* outer_;
};

/// A value that is computed once, by whichever thread asks first. A computation may ask for other
/// such values, but not in a cycle.
template <typename T>
class Once {
 public:
  template <typename Compute>
  const T& get(Compute&& compute) {
    if (!is_ready_.load(std::memory_order_acquire)) make(compute);
    SPACKLINT_SLOW_ASSERT(value_.has_value());

    return *value_;
  }

  /// The value, or null if nobody has computed it yet.
  const T* find() const { return is_ready_.load(std::memory_order_acquire) ? &*value_ : nullptr; }

 private:
  template <typename Compute>
  [[gnu::noinline]] void make(Compute& compute) {
    const CycleGuard guard(&mutex_);
    const std::lock_guard lock(mutex_);
    if (value_) return;
    value_.emplace(compute());
    is_ready_.store(true, std::memory_order_release);
  }

  std::atomic<bool> is_ready_ = false;
  std::optional<T> value_;
  std::mutex mutex_;
};

/// A map whose value for each key is computed once, by whichever thread asks for it first.
template <typename T>
class Memo {
 public:
  template <typename Compute>
  const T& get(std::string_view key, Compute&& compute) const {
    return values_.find_or_add(key, [] { return Once<T>(); }).get(compute);
  }

 private:
  mutable StringTable<Once<T>> values_;
};

}  // namespace spacklint
