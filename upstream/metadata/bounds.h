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

/// The numeric components of a version, such as {1, 2} for 1.2. In comparisons, missing components
/// count as zeros.
using Numbers = std::vector<long>;

/// The numbers at the start of `text`, separated by dots or dashes; empty if there are none.
Numbers numbers_of(std::string_view text);
/// Returns a negative number, zero or a positive number if `one` is older than, equal to or newer
/// than `other`.
int compare(const Numbers& one, const Numbers& other);

enum class Numbering : std::uint8_t {
  /// Like `Python`, except that a dash separates numbers as a dot does. This suits R packages,
  /// tools and libraries.
  Plain,
  /// PEP 440, where `1.0-2` is a post-release.
  Python,
  /// Perl's order, in which a version with one dot is a decimal fraction, so 1.10 is below 1.9. A
  /// version without an operator is a minimum.
  Perl,
};

/// A version, or a point between versions that serves as the end of a range.
struct Release {
  enum Part : std::uint8_t { kPhase, kPre, kPost, kDev, kJustAbove };
  enum Phase : std::int8_t { kEarly = -1, kAlpha, kBeta, kCandidate, kFinal };
  static constexpr long kLast = 1L << 60;

  Numbers numbers;
  /// Orders the releases that have the same numbers, such as pre-releases and post-releases. It is
  /// indexed by `Part`.
  std::array<long, 5> stage = {kFinal, 0, -1, kLast, 0};
  /// For a Perl version, the text as written, which cannot be recovered from `numbers`.
  std::string spelling{};

  /// Parses a version. Returns nothing if the text is not a version in that numbering.
  static std::optional<Release> parse(std::string_view text, Numbering numbering);
  bool is_prerelease() const { return stage[kPhase] != kFinal || stage[kDev] != kLast; }

  std::weak_ordering operator<=>(const Release& other) const;
  bool operator==(const Release& other) const { return std::is_eq(*this <=> other); }
};

/// The versions that upstream asks for.
struct Bounds {
  /// The versions from `low` inclusive to `high` exclusive. An end without a value is unbounded.
  struct Range {
    std::optional<Release> low;
    std::optional<Release> high;

    bool operator==(const Range&) const = default;
  };

  /// The allowed ranges, which are sorted, disjoint and not empty.
  std::vector<Range> ranges = {Range()};
  Numbering numbering = Numbering::Plain;
  /// False if a clause of `text` was not understood. Such a clause is ignored.
  bool is_exact = true;
  /// The constraint as upstream wrote it, joined onto one line.
  std::string text{};

  /// Reads PEP 440's clauses, such as `>=1.2rc1,!=1.5.*`, and Poetry's `^1.2 || 2.x`.
  static Bounds parse(std::string_view text, Numbering numbering = Numbering::Plain);

  bool binds() const { return ranges.size() != 1 || ranges[0] != Range(); }
  /// The lowest allowed version, or null if there is no lower bound.
  const Release* floor() const;
  /// The exclusive upper bound, or null if there is none.
  const Release* cap() const;
  bool allows(const Release& version) const;
  bool allows(const Numbers& version) const { return allows(Release{version}); }
  /// The bounds in Spack's syntax, such as `@1.2:1.4,1.6:1`. Empty if there is no bound, or if
  /// Spack cannot express it.
  std::string as_spack_range() const;
};

}  // namespace spacklint::upstream
