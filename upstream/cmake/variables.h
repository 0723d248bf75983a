#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lint/base/limits.h"
#include "lint/facts/condition.h"
#include "upstream/cmake/script.h"

namespace spacklint::upstream::cmake {

/// A string, or nothing if it is not known.
using Value = std::optional<std::string>;
using Bindings = std::map<std::string, Value, std::less<>>;

/// An argument with its variables put in.
struct Word {
  Value value;
  bool is_quoted = false;
};

/// The work that is left for one configuration. Text is counted as well as commands, because a few
/// commands can make a great deal of it.
class Budget {
 public:
  bool ran_out() const { return ran_out_; }
  /// Each of these returns false once any limit has been reached.
  bool require(bool is_within_limit) { return !(ran_out_ = ran_out_ || !is_within_limit); }
  bool spend_on_word(std::size_t size) {
    constexpr std::size_t kUpkeep = 64;
    return require((bytes_ += size + kUpkeep) <= limits::kCMakeBytes);
  }
  bool spend_on_command() { return require(++commands_ <= limits::kCMakeSteps); }
  std::size_t bytes_spent() const { return bytes_; }

 private:
  std::size_t bytes_ = 0;
  std::size_t commands_ = 0;
  bool ran_out_ = false;
};

/// The variables of a running CMake. One that nothing has set is unknown, since CMake and its
/// modules set many.
struct Variables {
  /// The innermost last.
  std::vector<Bindings> scopes;
  Bindings cache;
  /// What `expand` and `test` return means nothing once this has run out.
  Budget budget;

  /// Null if nothing has set it.
  const Value* find(std::string_view name) const;
  /// A list that is not quoted becomes several words.
  std::vector<Word> expand(std::span<const Argument> arguments);
  /// The arguments of an `if`.
  Truth test(std::span<const Word> words);
};

}  // namespace spacklint::upstream::cmake
