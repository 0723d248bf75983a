#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lint/api/releases.h"
#include "lint/base/regex.h"

/// Spack's configuration: its files, what they may hold, and what they say together.
namespace spacklint::config {

/// The schema that one release of Spack has for one value in a configuration file.
struct Shape {
  /// The allowed types, by their names in JSON Schema. The list is empty if any type is allowed.
  std::vector<std::string> types;
  std::vector<std::string> choices;
  std::optional<double> minimum;
  std::optional<Regex> pattern;

  const Shape* items = nullptr;
  const Shape* first_item = nullptr;
  std::size_t fewest_items = 0;
  std::size_t most_items = SIZE_MAX;

  std::map<std::string, const Shape*, std::less<>> keys;
  std::vector<std::pair<Regex, const Shape*>> key_patterns;
  /// The shape of the values of the keys that are not in `keys` and match none of `key_patterns`.
  const Shape* others = nullptr;
  /// Whether Spack rejects the keys that this shape does not describe.
  bool is_closed = false;
  bool has_specs_as_keys = false;
  /// If set, these are the only keys outside `keys` that Spack reads. It ignores any others.
  std::optional<std::vector<std::string>> also_read;
  std::vector<std::string> required;
  /// The deprecated keys, each with whether Spack rejects it.
  std::map<std::string, bool, std::less<>> retired;

  std::vector<const Shape*> any_of;
  std::vector<const Shape*> one_of;
  std::vector<const Shape*> all_of;
};

/// The pseudo-section name for an environment's file.
constexpr std::string_view kEnvironment = "spack";
/// The pseudo-section name for a file that may hold any sections.
constexpr std::string_view kAnySection = "any";

/// The schema of a whole file of that section in one release. It is null if the release reads no
/// such file.
const Shape* shape_of_file(std::string_view section, api::Releases release);

/// The releases that have a key of that name, in any place of any file.
api::Releases releases_with_key(std::string_view name);

/// The names that a scope's files may have, without `.yaml`, in any release.
const std::vector<std::string_view>& section_names();

}  // namespace spacklint::config
