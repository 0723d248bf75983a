#include "lint/spec/version.h"

#include <array>

#include "lint/base/strings.h"

namespace spacklint {
namespace {

constexpr std::array<std::string_view, 7> kBranchNames = {"stable", "nightly", "trunk",  "head",
                                                          "master", "main",    "develop"};
constexpr std::array<std::string_view, 4> kStages = {"alpha", "beta", "rc", "final"};
constexpr char kFinalStage = 3;
constexpr std::size_t kLongestVersion = 250;

// The first byte of each part of a key, in rising order.
constexpr char kEndOfWord = 1;
constexpr char kEndOfRelease = 2;
constexpr char kWord = 3;
constexpr char kNumber = 4;
constexpr char kBranch = 5;

template <typename Names>
int index_in(const Names& names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  return found == names.end() ? -1 : static_cast<int>(found - names.begin());
}

struct VersionParts {
  std::vector<Version::Component> release;
  char stage = kFinalStage;
  std::string_view stage_number;
};

VersionParts split_version(std::string_view text) {
  VersionParts parts;
  auto& release = parts.release;
  release.reserve(4);
  const auto run_from = [&](std::size_t from, auto belongs) {
    return text.substr(
        from, std::find_if_not(text.begin() + from, text.end(), belongs) - (text.begin() + from));
  };
  const auto is_separator = [](char c) { return !is_digit(c) && !is_letter(c); };
  for (std::size_t at = run_from(0, is_separator).size(); at < text.size();) {
    const auto component = is_digit(text[at]) ? run_from(at, is_digit) : run_from(at, is_letter);
    release.push_back({component, run_from(at + component.size(), is_separator)});
    at += component.size() + release.back().separator.size();
  }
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

void append_number(std::string& key, std::string_view digits) {
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  key += kNumber;
  key += static_cast<char>(digits.size());
  for (const char digit : digits) key += digit;
}

std::string plus_one(std::string_view number) {
  std::string digits = "0" + std::string(number);
  auto digit = digits.rbegin();
  for (; *digit == '9'; ++digit) *digit = '0';
  ++*digit;
  return digits;
}

/// Appends a component, or with `successor` the one that follows it in the order.
void append_component(std::string& key, std::string_view text, bool successor) {
  if (is_digit(text[0])) {
    append_number(key, successor ? plus_one(text) : text);
  } else if (const int branch = index_in(kBranchNames, text); branch >= 0) {
    key.append({kBranch, static_cast<char>(branch + (successor ? 1 : 0))});
  } else {
    key.append(1, kWord).append(text);
    if (successor && key.back() == 'z') {
      key += 'A';
    } else if (successor) {
      key.back() = key.back() == 'Z' ? 'a' : static_cast<char>(key.back() + 1);
    }
    key += kEndOfWord;
  }
}

std::string make_key(const VersionParts& parts, bool successor) {
  const bool final = parts.stage == kFinalStage;
  std::string key;
  for (const auto& component : parts.release) {
    append_component(key, component.text,
                     successor && final && &component == &parts.release.back());
  }
  if (successor && parts.release.empty()) append_component(key, "A", false);
  key += kEndOfRelease;
  key += parts.stage;
  if (successor && !final) {
    append_number(key, parts.stage_number.empty() ? "0" : plus_one(parts.stage_number));
  } else if (!parts.stage_number.empty()) {
    append_number(key, parts.stage_number);
  }
  return key;
}

bool is_git_text(std::string_view text) {
  return text.starts_with("git.") || contains(text, "=") ||
         (text.size() == 40 && is_hexadecimal(text));
}

}  // namespace

bool Version::is_valid(std::string_view text) {
  text = trim(text);
  const auto is_plain = [](char c) { return is_word_char(c) || c == '.' || c == '-'; };
  const auto is_of_git = [&](char c) { return is_plain(c) || c == '/' || c == '='; };
  return text.size() <= kLongestVersion && !text.starts_with('=') &&
         (std::ranges::all_of(text, is_plain) ||
          (is_git_text(text) && std::ranges::all_of(text, is_of_git)));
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
  // A git ref that says which version it stands for sorts as that version.
  const std::size_t equals = version.is_git_ ? text.find('=') : std::string_view::npos;
  version.key_ = equals == std::string_view::npos
                     ? make_key(parts, false)
                     : make_key(split_version(text.substr(equals + 1)), false);
  return version;
}

std::vector<Version::Component> Version::release() const { return split_version(text_).release; }

std::string Version::key_past_prefix() const { return make_key(split_version(text_), true); }

}  // namespace spacklint
