#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace spacklint {

/// The fewest insertions, deletions, replacements and swaps of adjacent characters that turn `a`
/// into `b`. Case is ignored, and `-` equals `_`.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// A known name that a misspelt word may have been meant to be.
struct Suggestion {
  std::string text;
  /// Whether the word is within two edits of this suggestion and no other candidate is as close. A
  /// fix may then use the suggestion.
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

/// The text "did you mean 'x'?", or "" if there is no suggestion.
std::string did_you_mean(const std::optional<Suggestion>& suggestion);

}  // namespace spacklint
