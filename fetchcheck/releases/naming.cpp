#include "fetchcheck/releases/naming.h"

#include <charconv>
#include <span>

#include "lint/base/regex.h"
#include "lint/edit/era.h"

namespace spacklint::fetch {
namespace {

struct Shape {
  std::vector<std::string_view> numbers;
  /// The version's text from its first number to its last.
  std::string_view head;
  /// The version's text after its last number.
  std::string_view rest;
};

/// Matches an abbreviated commit id at the end of a version, which some projects add to each one.
const Regex& hash_at_the_end() {
  static const Regex kHash(R"([-.](?=\d*[a-f])[0-9a-f]{5,40}$)");
  return kHash;
}

Shape shape_of(std::string_view version) {
  static const Regex kHead(R"(\d+(?:[._-]\d+)*)");
  static const Regex kNumber(R"(\d+)");
  const auto hash = hash_at_the_end().search(version);
  const auto head = kHead.search(version.substr(0, version.size() - (hash ? (*hash)[0].size() : 0)),
                                 0, Regex::Anchor::Start);
  Shape shape{{}, head ? (*head)[0] : version.substr(0, 0)};
  shape.rest = version.substr(shape.head.size());
  for (const Regex::Groups& number : kNumber.search_all(shape.head))
    shape.numbers.push_back(number[0]);
  return shape;
}

/// The first number, or 0 if it is too long for a `long`.
long major_of(std::span<const std::string_view> numbers) {
  long major = 0;
  std::from_chars(numbers[0].begin(), numbers[0].end(), major);
  return major;
}

std::string ending_of(std::string_view rest) {
  if (rest.size() == 1 && is_letter(rest[0])) return "a";
  if (hash_at_the_end().search(rest, 0, Regex::Anchor::Start)) return "#";
  std::string ending;
  for (const char c : rest) {
    if (!is_digit(c) || !ending.ends_with('9')) ending += is_digit(c) ? '9' : to_lower(c);
  }
  return ending;
}

std::string without_leading_zeros(std::string_view version) {
  std::string plain;
  for (std::size_t i = 0; i < version.size(); ++i) {
    const bool starts_a_number = plain.empty() || plain.back() == '.';
    if (version[i] != '0' || !starts_a_number || i + 1 == version.size() ||
        !is_digit(version[i + 1]))
      plain += version[i];
  }
  return plain;
}

std::string without_zeros(std::string_view version) {
  std::string plain = without_leading_zeros(version);
  while (plain.ends_with(".0")) plain.resize(plain.size() - 2);
  return plain;
}

/// Removes a `v` from the end of the text before a version, since projects start and stop writing
/// one.
std::string_view without_v(std::string_view prefix) {
  const bool has_v = (prefix.ends_with('v') || prefix.ends_with('V')) &&
                     (prefix.size() == 1 || !is_letter(prefix[prefix.size() - 2]));
  return prefix.substr(0, prefix.size() - (has_v ? 1 : 0));
}

}  // namespace

std::optional<NamePattern> NamePattern::of(std::string_view name, const Version& version) {
  for (const char dot : {'.', '_', '-'}) {
    const std::string spelling = replace_all(version.text(), ".", {&dot, 1});
    const std::size_t at = name.rfind(spelling);
    if (at == std::string_view::npos) continue;
    NamePattern pattern;
    pattern.prefix_ = without_v(name.substr(0, at));
    pattern.suffix_ = name.substr(at + spelling.size());
    pattern.dot_ = dot;
    // The recipe may leave out zeros that upstream writes.
    while (pattern.suffix_.starts_with(std::string{dot, '0'}) &&
           (pattern.suffix_.size() == 2 || !is_digit(pattern.suffix_[2])))
      pattern.suffix_.erase(0, 2);
    // Reject a match that is only part of a longer version, such as `1.2` or `2.3` in `1.2.3`.
    static const Regex kCutBefore(R"((?:^|[^A-Za-z\d])\d+\.?$)");
    static const Regex kCutAfter(R"(^\.?\d)");
    if (!kCutBefore.search(pattern.prefix_) && !kCutAfter.search(pattern.suffix_)) return pattern;
  }
  return std::nullopt;
}

bool NamePattern::varies() const { return std::ranges::count_if(suffix_, is_digit) > 3; }

std::string NamePattern::version_in(std::string_view name) const {
  if (name.size() <= prefix_.size() + suffix_.size() || !name.starts_with(prefix_) ||
      !name.ends_with(suffix_))
    return "";
  std::string version(name.substr(prefix_.size(), name.size() - prefix_.size() - suffix_.size()));
  if (to_lower(version[0]) == 'v') version.erase(0, 1);
  if (version.empty() || !is_digit(version[0])) return "";
  for (std::size_t i = 1; i + 1 < version.size(); ++i) {
    if (version[i] == dot_ && is_digit(version[i - 1]) && is_digit(version[i + 1]))
      version[i] = '.';
  }
  return version;
}

VersionHabits::VersionHabits(const PackageFacts& recipe) {
  for (const VersionDirective* each : recipe.ordered_versions) {
    const std::string& text = each->version.text();
    const Shape shape = shape_of(text);
    if (!is_numbered(each->version) || shape.numbers.empty()) continue;
    if (declared_.empty()) first_digits_ = shape.numbers[0].size();
    declared_.emplace(without_zeros(text));
    pads_numbers_ = pads_numbers_ || without_leading_zeros(text) != text;
    endings_.insert(ending_of(shape.rest));
    for (const char c : shape.head) separators_.insert(is_digit(c) ? '.' : c);
    fewest_numbers_ = std::min(fewest_numbers_, shape.numbers.size());
    notice(text);
  }
}

std::string VersionHabits::as_in_the_recipe(std::string_view version) const {
  return pads_numbers_ ? std::string(version) : without_leading_zeros(version);
}

void VersionHabits::notice(std::string_view version) {
  if (const Shape shape = shape_of(version); !shape.numbers.empty())
    by_major_[major_of(shape.numbers)].insert(without_zeros(version));
  for (const std::string_view number : shape_of(version).numbers) {
    if (number.size() == 2 && number >= "60" && number < "90")
      long_series_.emplace(version.data(), number.data());
  }
}

bool VersionHabits::is_declared(std::string_view version) const {
  return declared_.contains(without_zeros(version));
}

Maturity VersionHabits::judge(std::string_view version, bool is_from_an_index) const {
  static const Regex kEarly(
      R"((?i)^[._-]?(?:(?:a|b|c|m)[._-]?\d|rc|alpha|beta|pre|dev|snapshot|nightly|candidate)|[._-]dev\d*$)");
  static const Regex kLate(R"((?i)^[._-]?post\d+$)");
  const auto [numbers, head, rest] = shape_of(version);
  if (numbers.empty() || !Version::is_valid(version)) return Maturity::NoRelease;
  if (kEarly.search(rest)) return Maturity::Prerelease;
  if (!kLate.search(rest) && !endings_.contains(ending_of(rest))) return Maturity::NoRelease;
  if (is_from_an_index) return Maturity::Release;

  // A date or a build number among dotted versions is no release, unless the project now numbers
  // its releases by year.
  const bool is_year =
      numbers[0].size() == 4 && numbers[0] >= "2020" && numbers[0] < "2100" && numbers.size() > 1;
  const auto is_foreign = [&](char c) { return !is_digit(c) && !separators_.contains(c); };
  if ((numbers[0].size() > first_digits_ + 1 && !is_year) ||
      (numbers.size() == 1 && fewest_numbers_ > 1) || std::ranges::any_of(head, is_foreign))
    return Maturity::NoRelease;
  // A version is taken for a mistaken tag if it alone has its major number, skips at least one
  // major number, and has a third number other than 0.
  const auto own = by_major_.find(major_of(numbers));
  if (own != by_major_.end() && own != by_major_.begin() && own->second.size() == 1 && !is_year &&
      numbers.size() > 2 && own->first > std::prev(own)->first + 1 && numbers[2] != "0")
    return Maturity::NoRelease;
  // Many projects number their release candidates from 90 on, as in 1.2.90.
  for (const std::string_view number : std::span(numbers).subspan(1)) {
    const std::string_view series(version.data(), number.data());
    const bool is_high = (number.size() == 2 && number >= "90") || number == "999";
    const auto next = declared_.lower_bound(std::string(series) + "9");
    const bool is_usual = next != declared_.end() && next->size() > series.size() + 1 &&
                          next->starts_with(std::string(series) + "9") &&
                          is_digit((*next)[series.size() + 1]);
    if (is_high && !is_usual && !long_series_.contains(series)) return Maturity::Prerelease;
  }
  return Maturity::Release;
}

}  // namespace spacklint::fetch
