#pragma once

#include <cstdint>
#include <string_view>

namespace spacklint::upstream {

/// An archive is read once and in its own order, so a file's name has to tell whether a reader will
/// ask for its text.
enum class Wanted : std::uint8_t {
  No,
  /// A build file may read or import it. Such files are kept while there is room.
  Perhaps,
  /// It describes a build.
  Yes,
};

Wanted wanted_by_readers(std::string_view path, std::uint64_t size);

}  // namespace spacklint::upstream
