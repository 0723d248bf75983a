#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace spacklint {

/// What a search of every recipe's code shows, without parsing it. It answers questions about a
/// whole repository by naming the few recipes worth loading, and errs towards naming too many.
struct Survey {
  using Packages = std::set<std::string>;

  /// By the name that stands in a `provides(...)`; under "" if that name is computed.
  std::map<std::string, Packages, std::less<>> providers;
  /// By the package whose recipe they import.
  std::map<std::string, Packages, std::less<>> importers;
  /// The names in `module.name = ...` and `setattr(module, "name", ...)`.
  std::set<std::string, std::less<>> injected_globals;

  void add_recipe(const std::string& package, std::string_view source);
  void merge(const Survey& other);
  bool is_empty() const {
    return providers.empty() && importers.empty() && injected_globals.empty();
  }
  /// All of it, for telling one from another.
  std::string to_string() const;

  /// `packages`, and all that import one of them, directly or not.
  Packages with_importers(Packages packages) const;
};

}  // namespace spacklint
