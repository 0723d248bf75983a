#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lint/api/releases.h"
#include "lint/source/source_file.h"

namespace spacklint {

/// Something that goes wrong when some releases of Spack import a file, or a similar fault, such as
/// a bad import in a method, that shows only later.
struct LoadFault {
  enum class Kind : std::uint8_t { Import, Deprecation, Name, Exception, Class, Call, Keyword };
  enum class Effect : std::uint8_t {
    StopsLoading,
    /// The file loads, but a method raises when it reaches the faulty code.
    StopsMethod,
    /// Spack carries on despite the fault, or it stops only on some machines.
    Other,
  };

  struct Replacement {
    Place place;
    std::string text;
  };

  Kind kind = Kind::Exception;
  Place place;
  std::string message;
  std::string help{};
  /// The releases that accept the code, or that are not known to reject it.
  api::Releases working = 0;
  Effect effect = Effect::StopsLoading;
  /// Another place that explains the fault.
  Place related{};
  /// The note that says what is to be seen at the place `related`.
  std::string relation{};
  /// Edits that fix the fault. They keep what the code did in the releases where it worked, or else
  /// do what it plainly means.
  std::vector<Replacement> fix{};
  /// The text that identifies this fault in a baseline. If it is empty, `message` is used.
  std::string identity{};
};

/// Where and why the evaluator gave up on some of a package's facts.
struct Doubt {
  Place place;
  std::string reason;
};

}  // namespace spacklint
