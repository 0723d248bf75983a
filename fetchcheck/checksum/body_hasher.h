#pragma once

#include <array>
#include <condition_variable>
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
  /// In the order of the algorithms. To be called once.
  std::vector<std::string> finish();

 private:
  std::string& block(std::size_t number) { return ring_[number % ring_.size()]; }
  void hash_filled_blocks();
  /// Waits until the filled blocks are hashed.
  void stop();
  void hash(std::string_view bytes);

  std::vector<Hasher> hashers_;
  std::array<std::string, 4> ring_;
  std::mutex mutex_;
  std::condition_variable changed_;
  /// Counts of blocks. The thread owns those between the two.
  std::size_t filled_ = 0;
  std::size_t hashed_ = 0;
  bool has_ended_ = false;
  std::optional<Thread> thread_;
};

}  // namespace spacklint::fetch
