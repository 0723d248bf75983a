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
