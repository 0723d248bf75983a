#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <optional>
#include "fetchcheck/sources/hasher.h"
#include "lint/base/thread.h"

namespace spacklint::fetch {

/// Makes several digests of one stream. A long one is hashed on another thread, a block at a time,
/// while the next block arrives.
class BodyHasher {
 public:
  template <typename Names>
  explicit BodyHasher(const Names& algorithms) : hashers_(algorithms.begin(), algorithms.end()) {}

  void update(std::string_view bytes);
  /// In the order of the algorithms. To be called once.
  std::vector<std::string> finish();

 private:
  void wait();
  void hash(std::string_view bytes);

  std::vector<Hasher> hashers_;
  std::string arriving_;
  std::string block_;
  /// Last, so that it ends before what it uses.
  std::optional<Task<void>> hashing_;
};

}  // namespace spacklint::fetch
