#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "lint/api/releases.h"
#include "lint/recipe/module.h"

namespace spacklint {

/// What Spack does with a member of a package or a builder.
struct Hook {
  enum class Use : std::uint8_t { Reads, Calls, CallsOnClass };
  Use use = Use::Reads;
  /// The names of the arguments that Spack passes, in order and without `self`.
  std::vector<std::string_view> arguments;
};

/// How Spack builds the package with one of its build systems.
struct Route {
  /// The value of `build_system`. It is empty before Spack 0.19, which had no builders.
  std::string_view build_system;
  /// The name of the build system's builder class. It is empty before Spack 0.19, which had no
  /// builders.
  std::string_view builder_name;
  /// The class that has the phases.
  const python::Class* builder = nullptr;
  /// Whether the recipe's module defines a builder called `builder_name`. If so, Spack does not
  /// look for phases in the package class.
  bool has_own_builder = false;
  std::vector<std::string_view> phases;
};

/// Which of a recipe's definitions one release of Spack calls or reads, and how.
class Dispatch {
 public:
  Dispatch(const Recipe& recipe, api::Releases release);

  api::Releases release() const { return release_; }
  const python::Class& package() const { return package_; }
  const std::vector<Route>& routes() const { return routes_; }
  /// Whether `routes` covers every way to build the package. If not, Spack may call more members
  /// than are known.
  bool is_complete() const { return is_complete_; }

  /// The class in which Spack looks for the phases and the callbacks of `route`.
  const python::Class& receiver(const Route& route) const {
    return route.has_own_builder ? *route.builder : package_;
  }
  /// The routes (ways to build the package) that take their phases and callbacks from `cls` or from
  /// a subclass of it.
  std::vector<const Route*> routes_through(const python::Class& cls) const;

  /// What Spack does with the member `name` if `cls` defines it. Returns nothing if Spack does not
  /// use such a member of that class.
  std::optional<Hook> hook(const python::Class& cls, std::string_view name) const;
  /// What Spack does with the member `name` of the package class itself, whatever the build system.
  /// Returns nothing if it is not a hook.
  std::optional<Hook> package_hook(std::string_view name) const;
  /// What Spack does with the member `name` of the class that has the phases of `route`. Returns
  /// nothing if it is not a hook.
  std::optional<Hook> route_hook(const Route& route, std::string_view name) const;

 private:
  void add_route(const Recipe& recipe, std::string_view build_system);
  const python::Class* default_builder(std::string_view name) const;
  bool is_forwarded(const Route& route, std::string_view kind, std::string_view name) const;
  std::optional<Hook> inherited_hook(const python::Class& cls, std::string_view name) const;

  const python::Class& package_;
  api::Releases release_;
  std::vector<Route> routes_;
  bool is_complete_;
};

/// The values that the package's `build_system` variant may have.
std::vector<std::string_view> build_systems_of(const Recipe& recipe);

/// Whether Spack looks for a member of this name on the package alone, and never on a builder.
bool is_package_hook(std::string_view name);

}  // namespace spacklint
