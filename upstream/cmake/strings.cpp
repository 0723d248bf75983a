#include <fmt/format.h>

#include "lint/base/strings.h"
#include "upstream/cmake/computation.h"

namespace spacklint::upstream::cmake {
namespace {

constexpr std::size_t kGroups = 10;
/// The limit on the length of a replacement, which may be inserted once for each character of the
/// input.
constexpr std::size_t kLongestReplacement = 255;

/// Sets the `CMAKE_MATCH_*` variables. `groups` is empty if nothing matched, and null if the result
/// of the match is unknown.
void store_match(Variables& variables, const Regex::Groups* groups) {
  static const std::array<std::string, kGroups> kNames = [] {
    std::array<std::string, kGroups> names;
    for (std::size_t i = 0; i < kGroups; ++i) names[i] = fmt::format("CMAKE_MATCH_{}", i);
    return names;
  }();
  const auto before = integer_in(variables.get("CMAKE_MATCH_COUNT").value());
  const bool was_unset = variables.get(kNames[0]).is_set == Truth::No;
  std::size_t count = groups == nullptr ? kGroups : std::min(groups->size(), kGroups);
  while (groups != nullptr && count > 0 && (*groups)[count - 1].empty()) --count;
  const std::size_t stale = was_unset ? 0 : before ? *before + 1 : kGroups;
  for (std::size_t i = 0; i < std::min(std::max(count, stale), kGroups); ++i)
    variables.set(kNames[i], groups == nullptr
                                 ? Variable::unknown()
                                 : Variable::of(std::string(i < count ? (*groups)[i] : "")));
  variables.set("CMAKE_MATCH_COUNT",
                groups == nullptr ? kUnknown : std::to_string(count > 0 ? count - 1 : 0));
}

/// Finds up to `most` matches of `pattern`, which point into `text`. Returns nothing if they are
/// not known.
std::optional<std::vector<Regex::Groups>> find_matches(Variables& variables, std::string_view text,
                                                       const std::string& pattern,
                                                       std::size_t most) {
  const bool can_tell = is_known(text) && is_known(pattern) &&
                        variables.budget.spend_on_match(text.size()) &&
                        variables.budget.spend_on_word(pattern.size() * 16);
  const Regex* regex = can_tell ? variables.project.regex(pattern) : nullptr;
  bool gave_up = regex == nullptr;
  std::vector<Regex::Groups> all;
  // After each match, CMake searches the rest as a new string, so `^` can match again.
  while (!gave_up && all.size() < most) {
    auto groups = regex->search(text, 0, Regex::Anchor::None, &gave_up);
    if (!groups) break;
    gave_up = most > 1 && groups->front().empty();
    text = {groups->front().end(), text.end()};
    all.push_back(std::move(*groups));
  }
  const Regex::Groups none;
  store_match(variables, gave_up ? nullptr : all.empty() ? &none : &all.back());
  return gave_up ? std::nullopt : std::optional(std::move(all));
}

std::string regex_result(Variables& variables, std::string_view action, const std::string& pattern,
                         std::string_view replacement, const std::string& text) {
  const auto all = find_matches(variables, text, pattern, action == "MATCH" ? 1 : text.size() + 2);
  if (!all || replacement.size() > kLongestReplacement) return kUnknown;
  std::string result;
  const char* copied = text.data();
  for (const Regex::Groups& groups : *all) {
    if (action != "REPLACE") {
      result.append(result.empty() ? "" : ";").append(groups[0]);
      continue;
    }
    result.append(copied, groups[0].data());
    copied = groups[0].data() + groups[0].size();
    for (std::size_t i = 0; i < replacement.size(); ++i) {
      if (replacement[i] != '\\' || i + 1 == replacement.size()) {
        result += replacement[i];
      } else if (const char c = replacement[++i]; !is_digit(c)) {
        result += c == 'n' ? '\n' : c;
      } else if (const auto group = static_cast<std::size_t>(c - '0'); group < groups.size()) {
        result += groups[group];
      }
    }
  }
  return action == "REPLACE" ? result.append(copied, text.data() + text.size()) : result;
}

/// The result of a `string` subcommand whose last argument is the output variable. `given` has the
/// arguments before that one.
std::string string_result(std::string_view action, Words given) {
  const std::string& text = word_at(given, 0);
  if (action == "TOLOWER" || action == "TOUPPER")
    return action == "TOLOWER" ? to_lower(text) : to_upper(text);
  if (!is_known(joined(given))) return kUnknown;
  if (action == "LENGTH") return names_own_folder(text) ? kUnknown : std::to_string(text.size());
  if (action == "STRIP") return std::string(trim(text));
  if (action == "MAKE_C_IDENTIFIER") {
    std::string name = (!text.empty() && is_digit(text[0]) ? "_" : "") + text;
    std::ranges::replace_if(name, std::not_fn(is_word_char), '_');
    return name;
  }
  if (action == "COMPARE" && (text == "EQUAL" || text == "NOTEQUAL"))
    return (word_at(given, 1) == word_at(given, 2)) == (text == "EQUAL") ? "1" : "0";
  const auto begin = integer_in(word_at(given, 1));
  const auto count = integer_in(word_at(given, 2));
  const bool is_part = action == "SUBSTRING" && count && begin >= 0 && begin <= std::ssize(text);
  return is_part ? text.substr(*begin, *count < 0 ? text.size() : *count) : kUnknown;
}

/// Evaluates the sums and products of `math(EXPR)`. The result is unknown if any number exceeds 32
/// bits.
class Arithmetic {
 public:
  explicit Arithmetic(std::string_view text) : rest_(text) {}

  std::optional<long> whole() {
    const long result = chain("+-", 0);
    return is_sure_ && trim(rest_).empty() ? std::optional(result) : std::nullopt;
  }

 private:
  char take(std::string_view signs) {
    rest_ = trim(rest_);
    if (rest_.empty() || !contains(signs, rest_.substr(0, 1))) return 0;
    return std::exchange(rest_, rest_.substr(1))[0];
  }

  long chain(std::string_view signs, int depth) {
    const auto part = [&] { return signs == "+-" ? chain("*/%", depth) : factor(depth); };
    long left = part();
    for (char sign = 0; is_sure_ && (sign = take(signs)) != 0;) {
      const long right = part();
      if ((sign == '/' || sign == '%') && right == 0) is_sure_ = false;
      if (!is_sure_) break;
      left = sign == '+'   ? left + right
             : sign == '-' ? left - right
             : sign == '*' ? left * right
             : sign == '/' ? left / right
                           : left % right;
      is_sure_ = std::in_range<int>(left);
    }
    return is_sure_ ? left : 0;
  }

  long factor(int depth) {
    is_sure_ = is_sure_ && depth < limits::kCMakeDepth;
    if (!is_sure_) return 0;
    if (take("-") != 0) return -factor(depth + 1);
    if (take("(") != 0) {
      const long inner = chain("+-", depth + 1);
      is_sure_ = is_sure_ && take(")") != 0;
      return inner;
    }
    const std::string_view digits(rest_.begin(), std::ranges::find_if_not(rest_, is_digit));
    rest_.remove_prefix(digits.size());
    const auto number = integer_in(digits);
    is_sure_ = number.has_value();
    return number.value_or(0);
  }

  std::string_view rest_;
  bool is_sure_ = true;
};

}  // namespace

Truth matches(Variables& variables, const std::string& text, const std::string& pattern) {
  const auto all = find_matches(variables, text, pattern, 1);
  return all ? truth_of(!all->empty()) : Truth::Maybe;
}

void run_string(Variables& variables, Words words) {
  if (words.size() < 2) return;
  const std::string& action = words[0].text;
  const auto from = [&](std::size_t first, std::string_view glue = "") {
    return joined(words.subspan(std::min(first, words.size())), glue);
  };
  const std::string& first = words[1].text;
  if (action == "APPEND" || action == "PREPEND") {
    const std::string text = variables.get(first).value();
    if (words.size() > 2)
      variables.set(first, action == "APPEND" ? text + from(2) : from(2) + text);
  } else if (action == "CONCAT") {
    variables.set(first, from(2));
  } else if (action == "JOIN") {
    variables.set(word_at(words, 2), is_known(from(1)) ? from(3, first) : kUnknown);
  } else if (action == "REPLACE") {
    const std::string text = from(4);
    const bool is_sure = is_known(first) && !first.empty() && first.size() <= kLongestReplacement &&
                         word_at(words, 2).size() <= kLongestReplacement && text.size() <= 65536;
    variables.set(word_at(words, 3),
                  is_sure ? replace_all(text, first, word_at(words, 2)) : kUnknown);
  } else if (action == "REGEX" && first != "QUOTE") {
    const std::size_t output = first == "REPLACE" ? 4 : 3;
    variables.set(word_at(words, output),
                  regex_result(variables, first, word_at(words, 2),
                               output == 4 ? word_at(words, 3) : "", from(output + 1)));
  } else if (action == "FIND") {
    const std::string& part = word_at(words, 2);
    const std::size_t at = part.size() > kLongestReplacement ? 0
                           : words.size() > 4                ? first.rfind(part)
                                                             : first.find(part);
    const bool is_sure = is_known(first) && is_known(part) && part.size() <= kLongestReplacement;
    variables.set(word_at(words, 3), is_sure ? std::to_string(static_cast<long>(at)) : kUnknown);
  } else if (action == "CONFIGURE" || action == "REGEX") {
    variables.set(word_at(words, 2), action == "REGEX"
                                         ? kUnknown
                                         : configured_text(variables, first, words.subspan(2)));
  } else if (is_one_of(action, {"TIMESTAMP", "UUID", "JSON", "MD5"}) || action.starts_with("SHA")) {
    variables.set(first, kUnknown);
    if (has_word(words, "ERROR_VARIABLE"))
      variables.set(word_after(words, "ERROR_VARIABLE"), kUnknown);
  } else {
    variables.set(words.back().text, string_result(action, words.subspan(1, words.size() - 2)));
  }
}

void run_math(Variables& variables, Words words) {
  const auto result = words.size() == 3 ? Arithmetic(words[2].text).whole() : std::nullopt;
  variables.set(word_at(words, 1), result ? std::to_string(*result) : kUnknown);
}

}  // namespace spacklint::upstream::cmake
