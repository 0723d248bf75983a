#pragma once

#include <map>
#include <optional>
#include <string>

namespace spacklint::upstream {

/// What a recipe passes to its build system in one configuration.
struct Settings {
  /// The value of each option, or nothing if it is not known.
  std::map<std::string, std::optional<std::string>, std::less<>> given{};
  /// Whether the recipe may pass options that `given` lacks. If so, no option can be assumed to
  /// have its default.
  bool has_others = false;

  friend bool operator==(const Settings&, const Settings&) = default;
};

}  // namespace spacklint::upstream
