#pragma once

#include <cstdint>
#include <string_view>

namespace spacklint::upstream {

/// Whether to keep a file's text. An archive is read only once, in its own order, so the file's
/// name and size must tell whether a reader will ask for it later.
enum class Wanted : std::uint8_t {
  No,
  /// A build file may read or import this file. Such files are kept while there is room.
  Perhaps,
  /// The file describes a build, as CMakeLists.txt does, so its text is kept.
  Yes,
};

Wanted wanted_by_readers(std::string_view path, std::uint64_t size);

}  // namespace spacklint::upstream
