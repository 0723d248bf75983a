#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fetchcheck/sources/hasher.h"
#include "lint/base/thread.h"

namespace spacklint::fetch {

/// Makes several digests of one stream. A long one is hashed on another thread, a block at a time,
/// while the next blocks arrive.
class BodyHasher {
 public:
  template <typename Names>
  explicit BodyHasher(const Names& algorithms) : hashers_(algorithms.begin(), algorithms.end()) {}
  ~BodyHasher() { stop(); }

  void update(std::string_view bytes);
  /// Returns the digests, in the order of the algorithms. Call it only once.
  std::vector<std::string> finish();

 private:
  void hash_filled_blocks();
  /// Waits until the filled blocks are hashed.
  void stop();
  void hash(std::string_view bytes);

  std::vector<Hasher> hashers_;
  std::string filling_;
  std::mutex mutex_;
  std::condition_variable changed_;
  /// The full blocks that wait to be hashed. The hashing thread reads the front one without the
  /// lock.
  std::deque<std::string> filled_;
  std::vector<std::string> spares_;
  bool has_ended_ = false;
  std::optional<Thread> thread_;
};

}  // namespace spacklint::fetch
