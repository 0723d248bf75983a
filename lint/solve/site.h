#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lint/config/contents.h"
#include "lint/solve/catalog.h"

namespace spacklint::solve {

/// A line of configuration, as a cause in a proof. Its `call` is its place.
struct ConfigLine : Directive {
  /// What follows the package's name in the proof.
  std::string words;
};

/// What a configuration demands of the graph. Whatever of it is in doubt is left out, so that
/// "impossible" stays a proof. Not safe to use from several threads.
class Site {
 public:
  /// A spec without the parts that are not followed.
  struct Constraint {
    Spec spec;
    bool is_whole = true;
  };

  struct Demand : ConfigLine {
    std::vector<Constraint> alternatives;
    Constraint condition;
    bool is_conflict = false;
    bool exactly_one = true;
  };

  /// What holds for one package or virtual.
  struct Rules {
    std::vector<Demand> demands;
    /// With exact versions.
    std::vector<Spec> externals;
    ConfigLine externals_line;
    bool is_buildable = true;
    /// The `buildable: false`, if the configuration has it and not only Spack's defaults.
    ConfigLine ban;
  };

  Site(const Catalog& packages, const config::Contents& of);

  const Catalog& catalog;
  const config::Contents& contents;

  const Rules& rules_for(const Package& package) const;
  /// Whether any package may have externals besides those that are known.
  bool is_open() const { return !contents.configuration.is_complete(); }
  bool allows_deprecated() const;
  bool has_externals_with_dependencies() const;
  /// Whether a spec gives the package a version that its recipe does not declare.
  bool adds_versions_to(std::string_view package) const { return extended_.contains(package); }
  /// `spec` without its toolchains.
  Constraint followed_part(const Spec& spec) const;

 private:
  void add_demands(const Package& package, std::string_view key, Rules& rules) const;
  void add_externals(const Package& package, Rules& rules) const;
  void decide_buildable(const Package& package, Rules& rules) const;

  std::set<std::string, std::less<>> extended_;
  mutable std::map<std::string, Rules, std::less<>> rules_;
};

}  // namespace spacklint::solve
