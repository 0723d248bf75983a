#pragma once

#include <initializer_list>
#include <memory>
#include <vector>

#include "lint/base/invariant.h"

namespace spacklint {

/// A list that is nearly always empty, and then takes the room of one pointer.
template <typename T>
class RareList {
 public:
  using value_type = T;
  using const_iterator = const T*;

  RareList() = default;
  RareList(std::initializer_list<T> items) : items_(std::make_unique<std::vector<T>>(items)) {}
  RareList(const RareList& other)
      : items_(other.empty() ? nullptr : std::make_unique<std::vector<T>>(*other.items_)) {}
  RareList(RareList&&) noexcept = default;
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): the copy is made before anything is freed.
  RareList& operator=(const RareList& other) { return *this = RareList(other); }
  RareList& operator=(RareList&&) noexcept = default;

  std::size_t size() const { return items_ != nullptr ? items_->size() : 0; }
  bool empty() const { return size() == 0; }
  T* begin() { return items_ != nullptr ? items_->data() : nullptr; }
  const T* begin() const { return items_ != nullptr ? items_->data() : nullptr; }
  T* end() { return begin() + size(); }
  const T* end() const { return begin() + size(); }
  const T& operator[](std::size_t index) const {
    SPACKLINT_SLOW_ASSERT(index < size());
    return (*items_)[index];
  }

  T& push_back(T item) {
    if (items_ == nullptr) items_ = std::make_unique<std::vector<T>>();
    return items_->emplace_back(std::move(item));
  }

  void clear() { items_.reset(); }

  /// Returns how many it removed.
  template <typename Test>
  std::size_t erase_if(Test test) {
    return items_ != nullptr ? std::erase_if(*items_, test) : 0;
  }

 private:
  std::unique_ptr<std::vector<T>> items_;
};

}  // namespace spacklint
