#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace spacklint {

/// Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
/// Case is ignored, and `-` equals `_`.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// A candidate that may have been meant.
struct Suggestion {
  std::string text;
  /// A slip of the keyboard with no rival, so good enough for a fix.
  bool confident = false;
};

/// Finds the candidate that a misspelt word most likely stands for.
class Suggester {
 public:
  explicit Suggester(std::string_view word);
  void consider(std::string_view candidate);
  std::optional<Suggestion> best() const;

 private:
  std::string_view word_;
  std::uint32_t letters_;
  std::string best_;
  std::size_t best_cost_ = 0;
  bool tied_ = false;
};

template <typename Range>
std::optional<Suggestion> suggest(std::string_view word, const Range& candidates) {
  Suggester suggester(word);
  for (const auto& candidate : candidates) suggester.consider(candidate);
  return suggester.best();
}

/// "did you mean 'x'?", or nothing.
std::string did_you_mean(const std::optional<Suggestion>& suggestion);

}  // namespace spacklint
