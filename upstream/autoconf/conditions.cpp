#include "upstream/autoconf/conditions.h"

#include <fnmatch.h>

#include "upstream/metadata/need.h"
#include "upstream/metadata/outlook.h"

namespace spacklint::upstream::autoconf {
namespace {

/// Compares two texts with each processor's name in place of `kProcessor`. Returns nothing if a
/// text is unknown or the result depends on the processor.
std::optional<bool> on_any_processor(const Text& one, const Text& other, const auto& compare) {
  if (!one || !other) return std::nullopt;
  std::optional<bool> answer;
  for (const char* name : {"x86_64", "aarch64", "powerpc64le"}) {
    const bool own = compare(replace_all(*one, {&kProcessor, 1}, name),
                             replace_all(*other, {&kProcessor, 1}, name));
    if (answer == !own) return std::nullopt;
    answer = own;
  }
  return answer;
}

std::optional<bool> compare_words(const Text& left, std::string_view sign, const Text& right) {
  if (sign == "=" || sign == "==") return on_any_processor(left, right, std::equal_to());
  if (sign == "!=") return negated(on_any_processor(left, right, std::equal_to()));
  const auto number_in = [](const Text& text) {
    return text && std::ranges::all_of(*text, is_digit) ? numbers_of(*text) : Numbers();
  };
  const Numbers one = number_in(left);
  const Numbers other = number_in(right);
  if (one.empty() || other.empty() || !is_one_of(sign, {"-eq", "-ne", "-lt", "-le", "-gt", "-ge"}))
    return std::nullopt;
  return one == other  ? is_one_of(sign, {"-eq", "-le", "-ge"})
         : one < other ? is_one_of(sign, {"-ne", "-lt", "-le"})
                       : is_one_of(sign, {"-ne", "-gt", "-ge"});
}

}  // namespace

std::optional<bool> run_test(std::span<const Text> words) {
  constexpr std::size_t kMostWords = 100;
  if (words.size() > kMostWords || contains(words, "(")) return std::nullopt;
  for (const std::string_view joiner : {"-o", "-a"}) {
    const auto found = std::ranges::find(words, std::string(joiner));
    if (found == words.end()) continue;
    const std::optional<bool> left = run_test({words.begin(), found});
    const std::optional<bool> right = run_test({found + 1, words.end()});
    return joiner == "-a" ? all_of_two(left, right)
                          : negated(all_of_two(negated(left), negated(right)));
  }
  if (words.empty()) return false;
  if (words.size() == 1) return words[0] ? std::optional(!words[0]->empty()) : std::nullopt;
  if (words[0] == "!") return negated(run_test(words.subspan(1)));
  if (words.size() == 2 && words[0] == "-n") return run_test(words.subspan(1));
  if (words.size() == 2 && words[0] == "-z") return negated(run_test(words.subspan(1)));
  return words.size() == 3 && words[1] ? compare_words(words[0], *words[1], words[2])
                                       : std::nullopt;
}

std::optional<bool> matches(const Text& text, const Text& pattern) {
  if (pattern == "*") return true;
  // In some C libraries, `fnmatch` takes exponential time on a pattern with many stars.
  constexpr std::ptrdiff_t kMostStars = 4;
  constexpr std::size_t kLongest = 100;
  if (!text || !pattern || std::ranges::count(*pattern, '*') > kMostStars ||
      text->size() > kLongest)
    return std::nullopt;
  return on_any_processor(text, pattern, [](const std::string& name, const std::string& glob) {
    return ::fnmatch(glob.c_str(), name.c_str(), 0) == 0;
  });
}

}  // namespace spacklint::upstream::autoconf
