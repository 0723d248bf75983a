#pragma once

#include <vector>

#include "lint/config/configuration.h"

namespace spacklint::config {

/// A format string from which Spack makes a path for each installed spec.
struct Projection {
  const yaml::Node* format;
  /// The kind of module that the projection names, `tcl` or `lmod`. It is empty for a view or for
  /// the install tree.
  std::string_view module_kind;
  /// False for a kind of module that its module set does not enable.
  bool is_enabled = true;
};

/// How the module sets, the views and the install tree name installed specs, in every file of a
/// configuration.
struct Projections {
  explicit Projections(const Configuration& configuration);

  std::vector<Projection> all;
  /// The specs that choose to which installed packages a projection or another setting applies.
  std::vector<const yaml::Node*> selectors;

 private:
  void add_map(const yaml::Node& projections, Projection kind);
  void add_lists(const yaml::Node& settings, std::initializer_list<std::string_view> keys);
  void add_modules(const yaml::Node& settings, Projection kind);
};

}  // namespace spacklint::config
