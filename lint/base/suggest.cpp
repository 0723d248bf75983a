#include "lint/base/suggest.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <numeric>
#include <vector>

#include "lint/base/strings.h"

namespace spacklint {
namespace {

/// The base cost of a candidate that only shares a prefix or suffix with the word. It is above
/// every accepted edit distance, so that a likely typo always wins.
constexpr std::size_t kSharedEndCost = 100;
constexpr std::size_t kLongestWord = 200;

std::string folded(std::string_view word) { return replace_all(to_lower(word), "-", "_"); }

/// A bit for each letter in the word, whatever its case.
std::uint32_t letters_of(std::string_view word) {
  static constexpr auto kBits = [] {
    std::array<std::uint32_t, 256> bits{};
    for (unsigned letter = 0; letter < 26; ++letter)
      bits['a' + letter] = bits['A' + letter] = 1U << letter;
    return bits;
  }();
  std::uint32_t letters = 0;
  for (const unsigned char c : word) letters |= kBits[c];
  return letters;
}

/// A lower bound on the edit distance of two words, from their `letters_of` masks. Each letter that
/// only one of the words has takes an edit.
std::size_t least_edits(std::uint32_t a, std::uint32_t b) {
  return std::max(std::popcount(a & ~b), std::popcount(b & ~a));
}

/// Whether `longer` is `shorter` with another word before or after it, as in with_mstk and mstk.
inline bool adds_a_word(std::string_view longer, std::string_view shorter) {
  return shorter.size() >= 3 && longer.size() > shorter.size() &&
         longer.size() <= 2 * shorter.size() + 2 &&
         ((longer.front() == shorter.front() && longer.starts_with(shorter)) ||
          (longer.back() == shorter.back() && longer.ends_with(shorter)));
}

}  // namespace

std::size_t edit_distance(std::string_view a_text, std::string_view b_text) {
  const std::string a = folded(a_text);
  const std::string b = folded(b_text);
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> current(b.size() + 1);
  std::iota(previous.begin(), previous.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    current[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      current[j] = std::min(
          {previous[j] + 1, current[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        current[j] = std::min(current[j], before[j - 2] + 1);
      }
    }
    before.swap(previous);
    previous.swap(current);
  }
  return previous[b.size()];
}

Suggester::Suggester(std::string_view word) : word_(word), letters_(letters_of(word)) {}

void Suggester::consider(std::string_view candidate) {
  if (word_.size() > kLongestWord) return;
  const std::size_t longest = std::max(word_.size(), candidate.size());
  const std::size_t gap = longest - std::min(word_.size(), candidate.size());
  const std::size_t allowed = std::min<std::size_t>(longest / 4, 3);
  const bool may_be_near =
      gap <= allowed && least_edits(letters_, letters_of(candidate)) <= allowed;
  std::size_t cost = may_be_near ? edit_distance(word_, candidate) : allowed + 1;
  if (cost > allowed) {
    if (!adds_a_word(word_, candidate) && !adds_a_word(candidate, word_)) return;
    // Letters that run into the start of a word more often make another word: find is in ctffind.
    const auto [shorter, longer] =
        std::minmax(word_, candidate, [](auto a, auto b) { return a.size() < b.size(); });
    const bool runs_on = !longer.starts_with(shorter) && is_letter(longer[gap - 1]);
    cost = kSharedEndCost + gap + (runs_on && !longer.starts_with("lib") ? kLongestWord : 0);
  }
  if (candidate == word_ || candidate == best_) return;
  if (best_.empty() || cost < best_cost_) {
    best_ = candidate;
    best_cost_ = cost;
    tied_ = false;
  } else if (cost == best_cost_) {
    tied_ = true;
    if (candidate < best_) best_ = candidate;
  }
}

std::optional<Suggestion> Suggester::best() const {
  if (best_.empty()) return std::nullopt;
  return Suggestion{best_, !tied_ && best_cost_ <= 2};
}

std::string did_you_mean(const std::optional<Suggestion>& suggestion) {
  return suggestion ? fmt::format("did you mean '{}'?", suggestion->text) : "";
}

}  // namespace spacklint
