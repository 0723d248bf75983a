#pragma once

#include <map>
#include <optional>
#include <string>

namespace spacklint::upstream {

/// What a recipe passes to its build system in one configuration.
struct Settings {
  /// The value of each option, or nothing if it is not known.
  std::map<std::string, std::optional<std::string>, std::less<>> given{};
  /// There may be others, so an option's default says nothing.
  bool has_others = false;

  friend bool operator==(const Settings&, const Settings&) = default;
};

}  // namespace spacklint::upstream
