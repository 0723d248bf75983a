#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lint/recipe/directives.h"
#include "upstream/metadata/bounds.h"
#include "upstream/metadata/settings.h"
#include "upstream/tree/files.h"

namespace spacklint::upstream {

/// Something that the sources are built or used with.
struct Need {
  enum class Kind : std::uint8_t {
    /// A compiler. The need's name is `c`, `cxx` or `fortran`.
    Language,
    /// A program, by Spack's name for it.
    Tool,
    /// A library, by the name under which CMake or pkg-config knows it.
    Library,
    PythonModule,
    RPackage,
    /// A Perl module, by its name with `::`, such as `File::Which`.
    PerlModule,
  };

  Kind kind;
  std::string name;
  Line line;
  Bounds bounds{};
  /// The dependency types, as the bits `kBuild`, `kLink`, `kRun` and `kTest`. It is 0 if upstream
  /// does not say.
  std::uint8_t types = 0;
  /// For a Python module, its environment marker, if any.
  std::string marker{};
  /// For a Python module, the extra that it belongs to, if any.
  std::string extra{};
  /// False if the need is optional, or lies under a condition that could not be decided.
  bool is_certain = true;
};

/// A build option that the release lets its users set.
struct Option {
  std::string name;
  Line line;
  /// The values that the option allows, or empty if upstream lists none.
  std::vector<std::string> choices{};
  /// The option's default, or nothing if that is not known.
  std::optional<std::string> default_value{};
};

/// What the metadata of a source tree says.
struct Metadata {
  std::vector<Need> needs;
  std::vector<Option> options;
  /// The licence that upstream states, as an SPDX expression or free text. Empty if it states none.
  std::string license;
  Line license_line;
  /// The parts of the sources that could not be read, such as a file, each with the reason.
  std::vector<std::pair<std::string, std::string>> unread;
  /// Whether `needs` has every need that the build can have.
  bool is_complete = false;
};

}  // namespace spacklint::upstream
