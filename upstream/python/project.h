#pragma once

#include <set>

#include "upstream/metadata/need.h"

namespace spacklint::upstream {

/// A project of another build system, which the backend builds as a part of the Python project.
struct InnerProject {
  enum class System : std::uint8_t { CMake, Meson, Cargo };

  System system;
  /// The inner project's folder, relative to the root of the sources.
  std::string folder;

  friend bool operator==(const InnerProject&, const InnerProject&) = default;
  friend bool operator<(const InnerProject& one, const InnerProject& other) {
    return std::tie(one.system, one.folder) < std::tie(other.system, other.folder);
  }
};

struct PythonProject {
  Metadata metadata;
  std::set<InnerProject> inner;
};

/// Reads the needs of the project that pip would build in `folder`, or of the wheel if `files` is
/// an unpacked wheel. With `has_options`, the command line of `setup.py` is not known.
PythonProject read_python_project(const Files& files, std::string_view folder,
                                  bool has_options = false);

/// The path of the `METADATA` file if `files` is an unpacked wheel, and otherwise empty.
std::string wheel_metadata_path(const Files& files);

}  // namespace spacklint::upstream
