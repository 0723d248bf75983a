#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <type_traits>

#include "lint/base/invariant.h"

namespace spacklint {

/// A vector of trivially copyable values that stores up to `kInline` of them inside the object,
/// without allocating. A check makes millions of such short lists. Moving the vector moves those
/// elements, so it invalidates pointers to them.
///
/// With Abseil's containers in place of this one and FlatMap, and `std::hash` in place of
/// `hash_of`, a check with no cache takes 9% longer.
template <typename T, std::size_t kInline>
class SmallVector {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  // NOLINTNEXTLINE(modernize-use-equals-default): that would be deleted for the union's sake.
  SmallVector() {}
  SmallVector(std::initializer_list<T> items) { append(items); }
  explicit SmallVector(std::span<const T> items) { append(items); }
  SmallVector(const SmallVector& other) { append(other); }
  SmallVector(SmallVector&& other) noexcept { take(other); }
  ~SmallVector() { release(); }

  SmallVector& operator=(const SmallVector& other) {
    if (this == &other) return *this;
    clear();
    append(other);
    return *this;
  }

  SmallVector& operator=(SmallVector&& other) noexcept {
    if (this == &other) return *this;
    release();
    take(other);
    return *this;
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data_; }
  const T* begin() const { return data_; }
  T* end() { return data_ + size_; }
  const T* end() const { return data_ + size_; }
  T& operator[](std::size_t index) { return std::span(*this)[index]; }
  const T& operator[](std::size_t index) const { return std::span(*this)[index]; }
  const T& front() const { return (*this)[0]; }
  T& back() { return (*this)[size_ - 1]; }
  const T& back() const { return (*this)[size_ - 1]; }

  void reserve(std::size_t count) {
    if (count > capacity_) grow(count);
  }

  T& push_back(T item) {
    reserve(size_ + 1);
    return *std::construct_at(data_ + size_++, item);
  }

  /// Constructs the element in place, because copying a value that was just written stalls the
  /// processor.
  template <typename... Members>
  T& emplace_back(Members... members) {
    return *new (extend(1)) T{members...};
  }

  /// `items` must lie outside this vector.
  void append(std::span<const T> items) {
    SPACKLINT_SLOW_ASSERT(items.empty() || !lies_inside(items.data()));
    T* next = extend(items.size());
    if constexpr (std::is_same_v<T, char>) {
      std::ranges::copy(items, next);
    } else {
      for (const T& item : items) std::construct_at(next++, item);
    }
  }

  /// Adds `count` uninitialised elements, and returns a pointer to the first of them.
  T* extend(std::size_t count) {
    reserve(size_ + count);
    size_ += count;
    return end() - count;
  }

  void pop_back() {
    SPACKLINT_SLOW_ASSERT(!empty());
    --size_;
  }
  void clear() { size_ = 0; }
  /// Keeps the first `count` elements, and drops the rest.
  void truncate(std::size_t count) {
    SPACKLINT_SLOW_ASSERT(count <= size_);
    size_ = count;
  }

  template <typename Test>
  void erase_if(Test test) {
    truncate(std::remove_if(begin(), end(), test) - begin());
  }

  bool operator==(const SmallVector& other) const { return std::ranges::equal(*this, other); }

 private:
  bool is_inline() const { return data_ == inline_; }
  bool lies_inside(const T* item) const {
    return !std::less<>()(item, begin()) && std::less<>()(item, end());
  }

  void release() {
    if (!is_inline()) std::allocator<T>().deallocate(data_, capacity_);
  }

  [[gnu::noinline]] void grow(std::size_t count) {
    const std::size_t capacity = std::max<std::size_t>(count, std::size_t{2} * capacity_);
    SPACKLINT_ASSERT(size_ <= capacity_ && capacity <= UINT32_MAX);
    T* larger = std::allocator<T>().allocate(capacity);
    std::uninitialized_copy(begin(), end(), larger);
    release();
    data_ = larger;
    capacity_ = capacity;
  }

  void take(SmallVector& other) {
    data_ = other.is_inline() ? inline_ : other.data_;
    if (other.is_inline())
      std::memcpy(static_cast<void*>(inline_), static_cast<const void*>(other.inline_),
                  sizeof(inline_));
    size_ = other.size_;
    capacity_ = other.capacity_;
    other.data_ = other.inline_;
    other.size_ = 0;
    other.capacity_ = kInline;
  }

  T* data_ = inline_;
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = kInline;
  // The inline storage is in a union, so that no element is constructed before it is added.
  union {
    T inline_[kInline];
  };
};

}  // namespace spacklint
