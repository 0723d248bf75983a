#include "upstream/metadata/bounds.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include "lint/base/regex.h"
#include "lint/base/strings.h"

namespace spacklint::upstream {
namespace {

using Range = Bounds::Range;
using Ranges = std::vector<Range>;

/// A longer constraint is not parsed. Each clause is intersected with the ranges so far, which
/// takes quadratic time.
constexpr std::size_t kLongestText = 500;

long number_or_zero(std::string_view digits) {
  const Numbers numbers = numbers_of(digits);
  return numbers.empty() ? 0 : numbers[0];
}

std::optional<Release> parse_perl_version(std::string_view text) {
  static const Regex kVersion(R"(^v?\d{1,15}(?:\.\d++)*+(?:_\d+)?$)");
  if (!kVersion.search(text)) return std::nullopt;
  Release release{.numbers = {}, .spelling = std::string(text.substr(text[0] == 'v' ? 1 : 0))};
  std::string dotted = replace_all(release.spelling, "_", "");
  if (const std::size_t dot = dotted.find('.');
      text[0] != 'v' && dot != std::string::npos && dot == dotted.rfind('.')) {
    while ((dotted.size() - dot - 1) % 3 != 0) dotted += '0';
    for (std::size_t at = dot + 4; at < dotted.size(); at += 4) dotted.insert(at, ".");
  }
  release.numbers = numbers_of(dotted);
  return release.numbers.empty() ? std::nullopt : std::optional(release);
}

/// The point just below all pre-releases of the version with these numbers.
Release earliest(Numbers numbers) { return {std::move(numbers), {Release::kEarly, 0, -1, 0, 0}}; }

Release just_above(Release release) {
  release.stage[Release::kJustAbove] = 1;
  return release;
}

/// The point just above all versions that start with the first `count` of these numbers.
Release past_prefix(Numbers numbers, std::size_t count) {
  numbers.resize(std::clamp<std::size_t>(count, 1, numbers.size()));
  ++numbers.back();
  return earliest(std::move(numbers));
}

/// The versions that one clause, such as `>=1.2`, allows. Returns nothing if the clause is not
/// understood.
std::optional<Ranges> ranges_of(std::string_view sign, std::string_view version,
                                Numbering numbering) {
  static const Regex kWildcard(R"((?:^|\.)[*xX](?:\.[*xX])*+$)");
  const auto wildcard = kWildcard.search(version);
  if (wildcard) version.remove_suffix((*wildcard)[0].size());
  if (version.empty())
    return is_one_of(sign, {"", "==", ">="}) ? std::optional(Ranges(1)) : std::nullopt;
  const std::optional<Release> parsed = Release::parse(version, numbering);
  if (!parsed) return std::nullopt;
  Release release = *parsed;
  const Numbers& numbers = parsed->numbers;
  const bool is_post = release.stage[Release::kPost] >= 0;
  if (sign == ">=" || (sign.empty() && numbering == Numbering::Perl))
    return Ranges{{compare(numbers, {}) == 0 && !is_post ? std::nullopt : parsed, {}}};
  if (sign == "~=" || sign == "~")
    return Ranges{{release, past_prefix(numbers, sign == "~" ? 2 : numbers.size() - 1)}};
  if (sign == "^") {
    const auto first = std::ranges::find_if(numbers, [](long number) { return number != 0; });
    return Ranges{{release, past_prefix(numbers, first - numbers.begin() + 1)}};
  }
  const Release low = wildcard ? earliest(numbers) : release;
  const Release high = wildcard ? past_prefix(numbers, numbers.size()) : just_above(release);
  if (is_one_of(sign, {"", "=", "==", "==="})) return Ranges{{low, high}};
  if (sign == "!=") return Ranges{{{}, low}, {high, {}}};
  // Tools disagree on what `<1.*` and `>1.*` mean.
  if (wildcard) return std::nullopt;
  if (sign == "<=") return Ranges{{{}, high}};
  // PEP 440: `<1.0` leaves out the pre-releases of 1.0, and `>1.0` its post-releases.
  if (sign == "<") {
    if (!release.is_prerelease() && !is_post) release.stage = earliest({}).stage;
    if (!release.is_prerelease()) release.stage[Release::kDev] = 0;
    return Ranges{{{}, release}};
  }
  if (!is_post && release.stage[Release::kDev] == Release::kLast)
    release.stage[Release::kPost] = Release::kLast;
  return Ranges{{just_above(release), {}}};
}

Ranges intersection(const Ranges& one, const Ranges& other) {
  Ranges common;
  for (const Range& a : one) {
    for (const Range& b : other) {
      Range range{std::max(a.low, b.low), a.high && (!b.high || a.high < b.high) ? a.high : b.high};
      if (!range.high || range.low < range.high) common.push_back(std::move(range));
    }
  }
  return common;
}

Ranges merged(Ranges all) {
  std::ranges::sort(all, [](const Range& one, const Range& other) { return one.low < other.low; });
  Ranges apart;
  for (Range& range : all) {
    if (apart.empty() || (apart.back().high && apart.back().high < range.low)) {
      apart.push_back(std::move(range));
    } else if (apart.back().high && (!range.high || apart.back().high < range.high)) {
      apart.back().high = std::move(range.high);
    }
  }
  return apart;
}

std::string dotted(const Numbers& numbers) { return fmt::format("{}", fmt::join(numbers, ".")); }

/// Pads a version to at least three numbers, so that it names one release. Spack's `:1.5` would
/// include all of 1.5.x.
Numbers in_full(Numbers numbers) {
  numbers.resize(std::max<std::size_t>(numbers.size(), 3));
  return numbers;
}

std::string spack_low(const Release& low) {
  const auto [phase, pre, post, dev, is_above] = low.stage;
  if (!low.spelling.empty()) return low.spelling;
  Numbers numbers = low.numbers;
  if (!low.is_prerelease() && is_above != 0 && (post < 0 || post == Release::kLast))
    ++(numbers = in_full(numbers)).back();
  else if (phase == Release::kFinal && post >= 0)
    return fmt::format("{}.post{}", dotted(numbers), post + (dev == Release::kLast ? is_above : 0));
  // Trailing zeros are dropped, because Spack's `1.0:` excludes a version that is written `1`.
  while (numbers.size() > 1 && numbers.back() == 0) numbers.pop_back();
  return dotted(numbers);
}

/// Converts the exclusive bound `high` to the inclusive upper end of a Spack range. Empty if there
/// is no such version.
std::string spack_high(const Release& high) {
  const auto [phase, pre, post, dev, is_above] = high.stage;
  Numbers numbers = high.numbers;
  if (phase == Release::kFinal && (is_above != 0 || post >= 0))
    return high.spelling.empty() ? dotted(in_full(numbers)) : high.spelling;
  while (!numbers.empty() && numbers.back() == 0) numbers.pop_back();
  if (numbers.empty() || !high.spelling.empty()) return "";
  --numbers.back();
  return dotted(numbers);
}

}  // namespace

Numbers numbers_of(std::string_view text) {
  Numbers numbers;
  for (long number = 0; !text.empty() && is_digit(text[0]);) {
    const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || number >= Release::kLast) return {};
    numbers.push_back(number);
    text = {rest, text.end()};
    if (text.starts_with('.') || text.starts_with('-')) text.remove_prefix(1);
  }
  return numbers;
}

int compare(const Numbers& one, const Numbers& other) {
  for (std::size_t i = 0; i < std::max(one.size(), other.size()); ++i) {
    const long difference = (i < one.size() ? one[i] : 0) - (i < other.size() ? other[i] : 0);
    if (difference != 0) return difference < 0 ? -1 : 1;
  }
  return 0;
}

std::optional<Release> Release::parse(std::string_view text, Numbering numbering) {
  static const Regex kVersion(
      R"(^v?(\d++(?:\.\d++)*+)(?:[-_.]?(alpha|beta|preview|pre|a|b|c|rc)[-_.]?(\d*+))?)"
      R"((?:(?|-(\d++)|[-_.]?(?:post|rev|r)[-_.]?(\d*+)))?(?:[-_.]?dev[-_.]?(\d*+))?(?:\+[\w.-]++)?()$)");
  if (text.size() > kLongestText) return std::nullopt;
  if (numbering == Numbering::Perl) return parse_perl_version(text);
  std::string plain = to_lower(text);
  for (std::size_t i = 1; numbering == Numbering::Plain && i + 1 < plain.size(); ++i) {
    if (plain[i] == '-' && is_digit(plain[i - 1]) && is_digit(plain[i + 1])) plain[i] = '.';
  }
  const auto match = kVersion.search(plain);
  Release release{match ? numbers_of((*match)[1]) : Numbers()};
  if (release.numbers.empty()) return std::nullopt;
  const std::string_view phase = (*match)[2];
  if (!phase.empty())
    release.stage[kPhase] = phase[0] == 'a' ? kAlpha : phase[0] == 'b' ? kBeta : kCandidate;
  for (const auto& [part, group] : {std::pair(kPre, 3), std::pair(kPost, 4), std::pair(kDev, 5)}) {
    if ((*match)[group].data() != nullptr) release.stage[part] = number_or_zero((*match)[group]);
  }
  if (phase.empty() && release.stage[kPost] < 0 && release.stage[kDev] != kLast)
    release.stage[kPhase] = kEarly;
  return release;
}

std::weak_ordering Release::operator<=>(const Release& other) const {
  const int order = compare(numbers, other.numbers);
  return order != 0 ? order <=> 0 : stage <=> other.stage;
}

Bounds Bounds::parse(std::string_view text, Numbering numbering) {
  static const Regex kClause(R"(\G[ ,]*+(={1,3}|[~!<>]=|[<>~^]|) ?([^ ,]++))");
  Bounds bounds{.numbering = numbering,
                .text = fmt::format("{}", fmt::join(split_words(text), " "))};
  bounds.is_exact = bounds.text.size() <= kLongestText;
  if (!bounds.is_exact) return bounds;
  Ranges all;
  const std::string alternatives = replace_all(bounds.text, "||", "|");
  for (const std::string_view alternative : split(alternatives, '|')) {
    Ranges allowed(1);
    for (const Regex::Groups& clause : kClause.search_all(alternative)) {
      if (const auto ranges = ranges_of(clause[1], clause[2], numbering)) {
        allowed = intersection(allowed, *ranges);
      } else {
        bounds.is_exact = false;
      }
    }
    all.insert(all.end(), allowed.begin(), allowed.end());
  }
  // A constraint that allows no version, such as `1.0 - 2.0`, must have been misread, so it is
  // ignored.
  if (all.empty())
    bounds.is_exact = false;
  else
    bounds.ranges = merged(std::move(all));
  return bounds;
}

const Release* Bounds::floor() const {
  const std::optional<Release>& low = ranges.front().low;
  return low ? &*low : nullptr;
}

const Release* Bounds::cap() const {
  const std::optional<Release>& high = ranges.back().high;
  return high ? &*high : nullptr;
}

bool Bounds::allows(const Release& version) const {
  return std::ranges::any_of(ranges, [&](const Range& range) {
    return (!range.low || *range.low <= version) && (!range.high || version < *range.high);
  });
}

std::string Bounds::as_spack_range() const {
  std::vector<std::string> items;
  for (const auto& [low, high] : ranges) {
    const std::string first = low ? spack_low(*low) : "";
    const std::string last = high ? spack_high(*high) : "";
    if (high && last.empty()) return "";
    const bool is_pin = low && high && low->numbers.size() > 2 && *high == just_above(*low);
    // A range between two pre-releases, or two post-releases, of one version cannot be written in
    // plain numbers, so it is left out.
    if (low && high && !is_pin && !first.starts_with(last + ".") && numbering != Numbering::Perl &&
        compare(numbers_of(first), numbers_of(last)) > 0)
      continue;
    if (is_pin && !low->is_prerelease())
      items.push_back(last);
    else if (first == last)
      items.push_back(first);
    else
      items.push_back(fmt::format("{}:{}", first, last));
  }
  return binds() && !items.empty() ? fmt::format("@{}", fmt::join(items, ",")) : "";
}

}  // namespace spacklint::upstream
