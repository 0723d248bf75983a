#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "lint/base/limits.h"
#include "lint/base/small_vector.h"
#include "lint/python/value.h"

namespace spacklint::python {

/// Thrown when an evaluation runs into one of its limits, which abandons the evaluation.
struct LimitReached {
  std::string message;
};

/// Owns everything that one evaluation makes, and frees it all at once. Throws LimitReached
/// when it would grow past the limit.
class Heap {
 public:
  explicit Heap(std::size_t most_bytes = limits::kHeapBytes) : most_bytes_(most_bytes) {}
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap();

  template <typename T, typename... Arguments>
  T* make(Arguments&&... arguments) {
    if constexpr (std::is_trivially_destructible_v<T>) {
      return new (allocate(sizeof(T), alignof(T))) T{std::forward<Arguments>(arguments)...};
    } else {
      struct Owned : Cleanup {
        T object;
      };
      auto* owned = new (allocate(sizeof(Owned), alignof(Owned)))
          Owned{{}, T{std::forward<Arguments>(arguments)...}};
      owned->destroy = [](Cleanup* cleanup) { static_cast<Owned*>(cleanup)->object.~T(); };
      owned->next = std::exchange(cleanups_, owned);
      return &owned->object;
    }
  }

  template <typename T>
  std::span<T> copy(std::span<const T> items) {
    static_assert(std::is_trivially_destructible_v<T>);
    T* first = static_cast<T*>(allocate(items.size_bytes(), alignof(T)));
    std::uninitialized_copy(items.begin(), items.end(), first);
    return {first, items.size()};
  }

  /// Makes a computed string, whose characters have no place of their own in any file.
  const Text* text(std::string_view value, Place origin);
  /// Makes a string whose value is exactly the file's bytes at `content`, without copying them.
  const Text* literal(Place content, Place origin) { return make<Text>(content.text(), origin); }
  /// The substring `part` of `text`, which still knows where its characters were written.
  const Text* slice(const Text& text, std::string_view part);

  /// Counts against the heap's limit some memory that an object has allocated elsewhere.
  void charge(std::size_t bytes);

 private:
  struct Cleanup {
    void (*destroy)(Cleanup*);
    Cleanup* next;
  };

  void* allocate(std::size_t bytes, std::size_t alignment) {
    if (free_ == nullptr || std::align(alignment, bytes, free_, free_bytes_) == nullptr)
      add_block(bytes);
    free_bytes_ -= bytes;
    return std::exchange(free_, static_cast<std::byte*>(free_) + bytes);
  }
  void add_block(std::size_t bytes);

  std::vector<std::span<std::byte>> blocks_;
  void* free_ = nullptr;
  std::size_t free_bytes_ = 0;
  std::size_t charged_ = 0;
  std::size_t most_bytes_;
  Cleanup* cleanups_ = nullptr;
};

/// Joins strings into one that keeps the origin of each part.
class TextBuilder {
 public:
  void append(std::string_view characters);
  void append(const Text& text) { append(text, text.value); }
  /// Appends the substring `part`, which must point into `text.value`.
  void append(const Text& text, std::string_view part);
  void append(Place written);

  /// Appends a hole, which is a placeholder for characters that are not known.
  void append_hole();
  /// Appends a string that is known in whole or in part. Any other value adds a placeholder for
  /// unknown characters.
  void append_outline(const Value& string);

  const Text* build(Heap& heap, Place origin) const;
  /// The joined string. It is a `Partial` value if some of its characters are not known.
  Value finish(Heap& heap, Place origin) const;

 private:
  SmallVector<char, 128> value_;
  SmallVector<Segment, 8> segments_;
  bool has_holes_ = false;
};

}  // namespace spacklint::python
