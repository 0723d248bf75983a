#pragma once

#include "lint/base/limits.h"

namespace spacklint::upstream::cmake {

/// Limits the work of configuring a project once. Text is counted as well as commands, because a
/// few commands can produce a great deal of text.
class Budget {
 public:
  bool ran_out() const { return ran_out_; }
  /// `require`, `spend_on_word` and `spend_on_command` return false once any limit has been
  /// reached.
  bool require(bool is_within_limit) { return !(ran_out_ = ran_out_ || !is_within_limit); }
  bool spend_on_word(std::size_t size) {
    constexpr std::size_t kUpkeep = 64;
    return require((bytes_ += size + kUpkeep) <= limits::kCMakeBytes);
  }
  bool spend_on_command() { return require(++commands_ <= limits::kCMakeSteps); }
  std::size_t bytes_spent() const { return bytes_; }

  /// Regular expressions have a budget of their own. Past it this returns false, and the result of
  /// a match is unknown.
  bool spend_on_match(std::size_t size) {
    constexpr std::size_t kLongest = 1024;
    constexpr std::size_t kMost = std::size_t{1} << 20;
    return size <= kLongest && (matched_ += size + 1) <= kMost;
  }

 private:
  std::size_t bytes_ = 0;
  std::size_t commands_ = 0;
  std::size_t matched_ = 0;
  bool ran_out_ = false;
};

}  // namespace spacklint::upstream::cmake
