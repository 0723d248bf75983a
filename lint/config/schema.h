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

/// What one release of Spack takes in one place of a file.
struct Shape {
  /// As JSON Schema names them; empty for any.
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
  /// For the values of all further keys.
  const Shape* others = nullptr;
  /// Further keys are refused.
  bool is_closed = false;
  bool has_specs_as_keys = false;
  /// If set, the only further keys that have an effect.
  std::optional<std::vector<std::string>> also_read;
  std::vector<std::string> required;
  /// Deprecated keys, each with whether it is refused.
  std::map<std::string, bool, std::less<>> retired;

  std::vector<const Shape*> any_of;
  std::vector<const Shape*> one_of;
  std::vector<const Shape*> all_of;
};

/// The sections of an environment's file, and of a file that may hold any.
constexpr std::string_view kEnvironment = "spack";
constexpr std::string_view kAnySection = "any";

/// The shape of a whole file of that section in one release; null if the release reads none.
const Shape* shape_of_file(std::string_view section, api::Releases release);

/// The releases that have a key of that name, in any place of any file.
api::Releases releases_with_key(std::string_view name);

/// The names that a scope's files may have, without `.yaml`, in any release.
const std::vector<std::string_view>& section_names();

}  // namespace spacklint::config
