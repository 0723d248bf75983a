#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lint/api/releases.h"
#include "lint/source/source_file.h"

namespace spacklint {

/// Something that goes wrong when some releases of Spack import a file, or later for the same
/// kind of reason.
struct LoadFault {
  enum class Kind : std::uint8_t { Import, Deprecation, Name, Exception, Class, Call, Keyword };
  enum class Effect : std::uint8_t {
    StopsLoading,
    /// It raises when a method gets there.
    StopsMethod,
    /// Spack goes on, or whether it does depends on the machine.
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
  /// The releases that accept the code, or of which that is not known.
  api::Releases working = 0;
  Effect effect = Effect::StopsLoading;
  /// Another place that explains it, and what is to be seen there.
  Place related{};
  std::string relation{};
  /// Edits that keep what the code did where it worked, or else do what it plainly means.
  std::vector<Replacement> fix{};
  /// What baselines know it by, if that is not its message.
  std::string identity{};
};

/// Where and why the evaluator gave up on some of a package's facts.
struct Doubt {
  Place place;
  std::string reason;
};

}  // namespace spacklint
