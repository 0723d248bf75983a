#pragma once

#include <deque>
#include <vector>

#include "lint/config/configuration.h"
#include "lint/config/spec_string.h"

namespace spacklint::config {

/// A format string from which Spack makes a path for each installed spec.
struct Projection {
  const yaml::Node* format;
  /// False for a projection of a view or of the install tree.
  bool names_module = false;
  /// False for a kind of module that its module set does not enable.
  bool is_enabled = true;
};

/// How the module sets, the views and the install tree name installed specs, in every file of a
/// configuration.
struct Projections {
  Projections(const Configuration& configuration, SpecSyntax syntax);

  std::vector<Projection> all;
  /// The specs that choose to which installed packages a projection or another setting applies.
  std::deque<SpecString> selectors;

 private:
  void add_selector(const yaml::Node& scalar);
  void add_map(const yaml::Node& projections, Projection kind);
  void add_lists(const yaml::Node& settings, std::initializer_list<std::string_view> keys);
  void add_modules(const yaml::Node& settings, Projection kind);

  SpecSyntax syntax_;
};

}  // namespace spacklint::config
