#include "lint/spec/version.h"

#include <array>

#include "lint/base/small_vector.h"
#include "lint/base/strings.h"

namespace spacklint {
namespace {

constexpr std::array<std::string_view, 7> kBranchNames = {"stable", "nightly", "trunk",  "head",
                                                          "master", "main",    "develop"};
constexpr std::array<std::string_view, 4> kStages = {"alpha", "beta", "rc", "final"};
constexpr char kFinalStage = 3;
constexpr std::size_t kLongestVersion = 250;

// A version's sort key is a string of bytes. These constants, in rising order, are the marker bytes
// of its parts.
constexpr int kEndOfWord = 1;
/// The marker that ends the release's components is this plus the stage's index in `kStages`.
constexpr int kEndOfRelease = 2;
constexpr int kWord = 6;
/// A number below `kSmallNumbers` is one byte: this plus the number.
constexpr int kSmallNumber = 7;
constexpr int kSmallNumbers = 200;
/// A number that is not small is written big-endian, after a marker of this plus its length in
/// bytes.
constexpr int kBinaryNumber = kSmallNumber + kSmallNumbers;
/// The marker of a number with more than `kMostBinaryDigits` digits. The count of its digits
/// follows, and then the digits.
constexpr int kDecimalNumber = kBinaryNumber + 9;
constexpr std::size_t kMostBinaryDigits = 18;
/// A branch name is one byte: this plus the name's index in `kBranchNames`.
constexpr int kBranch = kDecimalNumber + 1;

/// A buffer in which the bytes of a VersionKey are put together.
class KeyBytes {
 public:
  void add(std::uint64_t byte) { bytes_.push_back(static_cast<char>(byte)); }
  void add(std::string_view bytes) { bytes_.append(bytes); }
  VersionKey key() const { return VersionKey({bytes_.data(), bytes_.size()}); }

 private:
  SmallVector<char, 32> bytes_;
};

template <typename Names>
int index_in(const Names& names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  return found == names.end() ? -1 : static_cast<int>(found - names.begin());
}

struct VersionParts {
  SmallVector<Version::Component, 6> release;
  char stage = kFinalStage;
  std::string_view stage_number;
};

VersionParts split_version(std::string_view text) {
  VersionParts parts;
  auto& release = parts.release;
  const char* next = text.begin();
  const auto take = [&](auto belongs) {
    const char* const begin = next;
    while (next != text.end() && belongs(*next)) ++next;
    return std::string_view(begin, next);
  };
  const auto is_separator = [](char c) { return !is_digit(c) && !is_letter(c); };
  bool has_word = false;
  for (take(is_separator); next != text.end();) {
    has_word = has_word || !is_digit(*next);
    const std::string_view component = is_digit(*next) ? take(is_digit) : take(is_letter);
    release.push_back({component, take(is_separator)});
  }
  if (!has_word) return parts;

  const std::size_t count = release.size();
  if (count >= 3 && is_digit(release.back().text[0]) &&
      contains(kStages, release[count - 2].text)) {
    parts.stage_number = release.back().text;
    release.pop_back();
  }
  if (release.size() >= 2 && contains(kStages, release.back().text)) {
    parts.stage = static_cast<char>(index_in(kStages, release.back().text));
    release.pop_back();
  }
  return parts;
}

void append_number(KeyBytes& key, std::string_view digits) {
  while (digits.starts_with('0')) digits.remove_prefix(1);
  if (digits.size() > kMostBinaryDigits) {
    key.add(kDecimalNumber);
    key.add(digits.size());
    return key.add(digits);
  }
  std::uint64_t number = 0;
  for (const char digit : digits) number = 10 * number + (digit - '0');
  if (number < kSmallNumbers) return key.add(kSmallNumber + number);
  unsigned bytes = (std::bit_width(number) + 7) / 8;
  for (key.add(kBinaryNumber + bytes); bytes-- > 0;) key.add(number >> 8 * bytes);
}

std::string plus_one(std::string_view number) {
  std::string digits = "0" + std::string(number);
  auto digit = digits.rbegin();
  for (; *digit == '9'; ++digit) *digit = '0';
  ++*digit;
  return digits;
}

/// Appends a version's component to `key`. With `successor`, it appends the next higher component
/// instead.
void append_component(KeyBytes& key, std::string_view text, bool successor) {
  if (is_digit(text[0])) {
    append_number(key, successor ? std::string_view(plus_one(text)) : text);
  } else if (const int branch = index_in(kBranchNames, text); branch >= 0) {
    key.add(kBranch + branch + (successor ? 1 : 0));
  } else {
    std::string word(text);
    if (successor && word.back() == 'z') {
      word += 'A';
    } else if (successor) {
      word.back() = word.back() == 'Z' ? 'a' : static_cast<char>(word.back() + 1);
    }
    key.add(kWord);
    key.add(word);
    key.add(kEndOfWord);
  }
}

VersionKey make_key(const VersionParts& parts, bool successor) {
  const bool final = parts.stage == kFinalStage;
  KeyBytes key;
  for (const auto& component : parts.release) {
    append_component(key, component.text,
                     successor && final && &component == &parts.release.back());
  }
  if (successor && parts.release.empty()) append_component(key, "A", false);
  key.add(kEndOfRelease + parts.stage);
  if (successor && !final) {
    append_number(key, parts.stage_number.empty() ? "0" : plus_one(parts.stage_number));
  } else if (!parts.stage_number.empty()) {
    append_number(key, parts.stage_number);
  }
  return key.key();
}

bool is_git_text(std::string_view text) {
  return text.starts_with("git.") || text.find('=') != std::string_view::npos ||
         (text.size() == 40 && is_hexadecimal(text));
}

}  // namespace

bool Version::is_valid(std::string_view text) {
  text = trim(text);
  static constexpr auto is_plain = WordCharactersAnd(".-");
  static constexpr auto is_of_git = WordCharactersAnd(".-/=");
  return text.size() <= kLongestVersion && !text.starts_with('=') &&
         (std::ranges::all_of(text, std::cref(is_plain)) ||
          (is_git_text(text) && std::ranges::all_of(text, std::cref(is_of_git))));
}

std::optional<Version> Version::parse(std::string_view text) {
  if (!is_valid(text)) return std::nullopt;
  text = trim(text);
  Version version;
  version.text_ = text;
  version.is_git_ = is_git_text(text);
  const VersionParts parts = split_version(text);
  version.is_prerelease_ = parts.stage != kFinalStage;
  version.is_branch_like_ = std::ranges::any_of(parts.release, [](const Component& part) {
    return !is_digit(part.text[0]) && contains(kBranchNames, part.text);
  });
  // A git version such as `git.ref=1.2` sorts as the version after its `=`.
  const std::size_t equals = version.is_git_ ? text.find('=') : std::string_view::npos;
  version.key_ = equals == std::string_view::npos
                     ? make_key(parts, false)
                     : make_key(split_version(text.substr(equals + 1)), false);
  return version;
}

std::vector<Version::Component> Version::release() const {
  const VersionParts parts = split_version(text_);
  return {parts.release.begin(), parts.release.end()};
}

VersionKey Version::key_past_prefix(std::string_view text) {
  return make_key(split_version(text), true);
}

}  // namespace spacklint
