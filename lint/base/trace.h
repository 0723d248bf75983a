#pragma once

#include <cstdint>
#include <vector>

namespace spacklint {

/// What a computation looked at, so that the cache can tell when its result is out of date.
/// Whatever keeps a result for other callers must keep its trace too, and note it at each use, as
/// Memo does. With no cache in use, traces stay empty.
struct Trace {
  static constexpr std::uint32_t kNone = UINT32_MAX;
  /// Marks a result that may come out differently from the same files.
  static constexpr std::uint32_t kUnrepeatable = UINT32_MAX - 1;

  /// The number of one look at the files.
  std::uint32_t observation = kNone;
  /// The traces of the results that it used.
  std::vector<const Trace*> parts;

  void drop_repeats();
  /// Those of this trace and of all below it, sorted.
  std::vector<std::uint32_t> observations() const;
};

/// While it lives, what this thread notes goes into `trace`; with null, nowhere.
class Tracing {
 public:
  explicit Tracing(Trace* trace);
  Tracing(const Tracing&) = delete;
  Tracing& operator=(const Tracing&) = delete;
  ~Tracing();

  /// `used` must be complete, and outlive the trace that it becomes a part of.
  static void note(const Trace& used) {
    if (current_ != nullptr) add(used);
  }
  static void note_unrepeatable();

 private:
  static void add(const Trace& used);

  static inline constinit thread_local Trace* current_ = nullptr;
  Trace* outer_;
  int exceptions_;
};

}  // namespace spacklint
