#pragma once

#include <string>
#include <vector>

#include "lint/config/schema.h"
#include "lint/yaml/node.h"

namespace spacklint::config {

/// Something in a configuration file that a release of Spack rejects or ignores.
struct Violation {
  enum class Kind : std::uint8_t {
    UnknownKey,
    MissingKey,
    WrongType,
    WrongValue,
    // Spack accepts a file in spite of violations of the kinds from here on.
    RetiredKey,
    UnreadKey,
    /// A key that the schema allows without describing it, so that it is not known whether Spack
    /// reads it.
    FurtherKey,
  };

  Kind kind;
  const yaml::Node* node;
  std::string message;
  std::string help{};
  /// The text that was certainly meant in place of the node. It is empty if that is not known.
  std::string replacement{};
  /// The releases of Spack in which this is a violation.
  api::Releases releases = 0;
  /// Whether the unknown key does not look like a mistake, so that it may belong to a Spack newer
  /// than the known releases.
  bool may_be_new = false;

  bool is_refused() const { return kind <= Kind::WrongValue; }
};

/// Checks the document `root` against `shape`, which is one release's schema for the whole file.
/// `may_be_new` is set from a key's surroundings alone, and `validate` refines it.
std::vector<Violation> violations_of(const yaml::Node& root, const Shape& shape);

/// Returns the violations to report for a file of that section. Unless the user stated the target,
/// the file is judged by the release that it suits best. A key keeps `may_be_new` only if a newer
/// Spack may read the file.
std::vector<Violation> validate(const yaml::Node& root, std::string_view section,
                                const api::Target& target);

}  // namespace spacklint::config
