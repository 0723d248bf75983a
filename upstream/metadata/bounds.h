#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Versions and their ranges as upstream orders them, which is not always as Spack does.
namespace spacklint::upstream {

/// The numbers of a version. Missing ones count as zeros.
using Numbers = std::vector<long>;

/// The numbers at the start of `text`, separated by dots or dashes; empty if there are none.
Numbers numbers_of(std::string_view text);
/// Negative, zero or positive.
int compare(const Numbers& one, const Numbers& other);

enum class Numbering : std::uint8_t {
  /// As `Python`, but a dash separates numbers as a dot does. It suits R, tools and libraries.
  Plain,
  /// PEP 440, where `1.0-2` is a post-release.
  Python,
  /// A version with one dot is a decimal fraction, so 1.10 lies below 1.9. A bare one is a floor.
  Perl,
};

/// A version, or a place between versions.
struct Release {
  enum Part : std::uint8_t { kPhase, kPre, kPost, kDev, kJustAbove };
  enum Phase : std::int8_t { kEarly = -1, kAlpha, kBeta, kCandidate, kFinal };
  static constexpr long kLast = 1L << 60;

  Numbers numbers;
  /// What orders the releases with the same numbers, by `Part`.
  std::array<long, 5> stage = {kFinal, 0, -1, kLast, 0};
  /// A version of Perl's as it was written, which its numbers do not tell.
  std::string spelling{};

  /// Nothing if the text is no version in that numbering.
  static std::optional<Release> parse(std::string_view text, Numbering numbering);
  bool is_prerelease() const { return stage[kPhase] != kFinal || stage[kDev] != kLast; }

  std::weak_ordering operator<=>(const Release& other) const;
  bool operator==(const Release& other) const { return std::is_eq(*this <=> other); }
};

/// The versions that upstream asks for.
struct Bounds {
  /// From `low` up to, and without, `high`. An end that is open has no value.
  struct Range {
    std::optional<Release> low;
    std::optional<Release> high;

    bool operator==(const Range&) const = default;
  };

  /// Sorted, apart from each other, and none of them empty.
  std::vector<Range> ranges = {Range()};
  Numbering numbering = Numbering::Plain;
  /// False if a clause was not understood. Such a clause binds nothing.
  bool is_exact = true;
  /// As upstream wrote it, on one line.
  std::string text{};

  /// Reads PEP 440's clauses, such as `>=1.2rc1,!=1.5.*`, and Poetry's `^1.2 || 2.x`.
  static Bounds parse(std::string_view text, Numbering numbering = Numbering::Plain);

  bool binds() const { return ranges.size() != 1 || ranges[0] != Range(); }
  /// Each is null if there is no such bound.
  const Release* floor() const;
  const Release* cap() const;
  bool allows(const Release& version) const;
  bool allows(const Numbers& version) const { return allows(Release{version}); }
  /// Such as `@1.2:1.4,1.6:1`; empty if there is no bound, or Spack cannot say it.
  std::string as_spack_range() const;
};

}  // namespace spacklint::upstream
