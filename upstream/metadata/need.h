#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lint/recipe/directives.h"
#include "upstream/metadata/settings.h"
#include "upstream/tree/files.h"

namespace spacklint::upstream {

/// The numbers of a version. Missing ones count as zeros.
using Numbers = std::vector<long>;

/// The numbers at the start of `text`, separated by dots or dashes; empty if there are none.
Numbers numbers_of(std::string_view text);
/// Negative, zero or positive.
int compare(const Numbers& one, const Numbers& other);

/// The versions that upstream asks for.
struct Bounds {
  /// Both are empty if there is no such bound.
  Numbers lowest;
  Numbers highest;
  bool excludes_lowest = false;
  bool excludes_highest = false;
  /// As upstream wrote it.
  std::string text;

  /// Reads `>=1.2,<2`, `~=1.2`, `==1.*` and Poetry's `^1.2`. What is not understood binds nothing.
  static Bounds parse(std::string_view text);
  bool is_too_low(const Numbers& version) const;
  bool is_too_high(const Numbers& version) const;
  bool allows(const Numbers& version) const {
    return !is_too_low(version) && !is_too_high(version);
  }
  /// Such as `@1.2:1`; empty if there is no bound, or Spack cannot say it.
  std::string as_spack_range() const;
};

/// Something that the sources are built or used with.
struct Need {
  enum class Kind : std::uint8_t {
    /// `c`, `cxx` or `fortran`.
    Language,
    /// A program, by Spack's name for it.
    Tool,
    /// By the name that CMake or pkg-config knows.
    Library,
    PythonModule,
    RPackage,
    /// By its name with `::`.
    PerlModule,
  };

  Kind kind;
  std::string name;
  Line line;
  Bounds bounds{};
  /// The bits `kBuild`, `kLink`, `kRun` and `kTest`; 0 if upstream does not say.
  std::uint8_t types = 0;
  /// For a Python module: its environment marker, and the extra that it belongs to, if any.
  std::string marker{};
  std::string extra{};
  /// False if the need is optional, or lies under a condition that could not be decided.
  bool is_certain = true;
};

/// Something that the release lets its users set.
struct Option {
  std::string name;
  Line line;
  /// Empty if upstream lists none.
  std::vector<std::string> choices{};
  /// Nothing if it is not known.
  std::optional<std::string> default_value{};
};

/// What the metadata of a source tree says.
struct Metadata {
  std::vector<Need> needs;
  std::vector<Option> options;
  /// An SPDX expression or a like text; empty if there is none.
  std::string license;
  Line license_line;
  /// What is there and could not be read, such as a file, each with the reason.
  std::vector<std::pair<std::string, std::string>> unread;
  /// Whether `needs` has every need that the build can have.
  bool is_complete = false;
};

}  // namespace spacklint::upstream
