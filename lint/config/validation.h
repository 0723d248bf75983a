#pragma once

#include <string>
#include <vector>

#include "lint/config/schema.h"
#include "lint/yaml/node.h"

namespace spacklint::config {

/// Something in a file that a release of Spack refuses, or passes over.
struct Violation {
  enum class Kind : std::uint8_t {
    UnknownKey,
    MissingKey,
    WrongType,
    WrongValue,
    // Spack takes the file in spite of these.
    RetiredKey,
    UnreadKey,
    /// A key that the schema lets pass, and of which nothing more is known.
    FurtherKey,
  };

  Kind kind;
  const yaml::Node* node;
  std::string message;
  std::string help{};
  /// What was surely meant in the node's place; empty if that is not known.
  std::string replacement{};
  /// The releases that have it.
  api::Releases releases = 0;
  /// The key looks like no mistake, so a Spack newer than the known ones may have it.
  bool may_be_new = false;

  bool is_refused() const { return kind <= Kind::WrongValue; }
};

/// What one release objects to in `root`. `shape` is that of the file. Only the surroundings of a
/// key decide `may_be_new` here.
std::vector<Violation> violations_of(const yaml::Node& root, const Shape& shape);

/// What to report of a file of that section. Unless the target was stated, it is judged by the
/// release that it suits best. A key keeps `may_be_new` only if such a Spack may read the file.
std::vector<Violation> validate(const yaml::Node& root, std::string_view section,
                                const api::Target& target);

}  // namespace spacklint::config
