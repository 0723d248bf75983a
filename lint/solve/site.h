#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lint/config/contents.h"
#include "lint/solve/catalog.h"
#include "lint/solve/concretizer.h"
#include "lint/solve/externals.h"
#include "lint/solve/possible_graph.h"

namespace spacklint::solve {

/// A line of configuration, made to look like a directive so that it can be a cause in a proof. Its
/// `call` is the line's location.
struct ConfigLine : Directive {
  /// The text that follows the package's name in the proof's step.
  std::string words;
};

/// What a configuration demands of the graph. Whatever of it is in doubt is left out, so that
/// "impossible" stays a proof. Not safe to use from several threads.
class Site {
 public:
  /// A spec from which the parts that the solver does not model are removed. `is_whole` is false if
  /// the spec may not mean all that was written.
  struct Constraint {
    Spec spec;
    bool is_whole = true;
  };

  struct Demand : ConfigLine {
    std::vector<Constraint> alternatives;
    Constraint condition;
    bool has_condition = false;
    bool is_conflict = false;
    bool exactly_one = true;
  };

  /// What the configuration says about one package or virtual.
  struct Rules {
    std::vector<Demand> demands;
    std::deque<ListedExternal> externals;
    ConfigLine externals_line;
    bool is_buildable = true;
    /// The line that says `buildable: false`. It has no location unless the configuration itself,
    /// and not only Spack's defaults, forbids building.
    ConfigLine ban;
  };

  /// `requests` are further input specs beside the configuration's own. They must outlive the Site.
  Site(const Catalog& packages, const config::Contents& of, std::span<const Spec> requests = {});

  const Catalog& catalog;
  const config::Contents& contents;
  const Concretizer concretizer;

  const Rules& rules_for(const Package& package) const;
  /// Whether part of the configuration is unknown, so that any package may have further externals.
  bool is_open() const { return !contents.configuration.is_complete(); }
  bool allows_deprecated() const;
  bool has_externals_with_dependencies() const;
  /// Returns a copy of the package that allows for the versions that the configuration's specs
  /// define, and for the configured number of nodes. Returns nothing if the configuration changes
  /// neither.
  std::optional<Package> as_configured(const Package& package) const;

  /// The compilers that may build a package, sorted. The list is empty if they are not known: Spack
  /// looks for the host's compilers if its configuration has none.
  const std::vector<std::string_view>& compilers() const { return compilers_; }
  const ConfigLine& compilers_line() const { return compilers_line_; }
  /// The specs that ask for a compiler which no external satisfies and no root builds, each with
  /// the spec node that names the compiler. Such a compiler is assumed to be installed.
  const std::vector<std::pair<const config::SpecUse*, const Spec*>>& expected_compilers() const {
    return expected_compilers_;
  }
  /// Whether the package is one of `compilers`, and its configured externals are assumed to be its
  /// only installations.
  bool lists_every(const Package& compiler) const;
  /// The line of a proof that says which dependencies an external has.
  const ConfigLine& dependencies_line(const ListedExternal& external) const;

  /// Whether a spec of the configuration, or a recipe that its roots may need, can set the variant.
  bool may_set(std::string_view package, std::string_view variant) const;

  /// Returns `spec` without each `%name` that is or may be a toolchain, because the solver does not
  /// model toolchains.
  Constraint followed_part(const Spec& spec) const;

 private:
  void add_demands(const Package& package, std::string_view key, Rules& rules) const;
  void find_compilers();
  void add_externals(const Package& package, Rules& rules) const;
  void decide_buildable(const Package& package, Rules& rules) const;

  const std::span<const Spec> requests_;
  mutable std::optional<PossibleGraph> possible_;
  std::set<std::string, std::less<>> extended_;
  std::vector<std::string_view> compilers_;
  /// The compilers that some spec expects to find installed, or configured in another scope, so
  /// that their listed externals may not be all.
  std::set<std::string_view> unlisted_compilers_;
  std::vector<std::pair<const config::SpecUse*, const Spec*>> expected_compilers_;
  ConfigLine compilers_line_;
  mutable std::map<const ListedExternal*, ConfigLine> dependencies_lines_;
  mutable std::map<std::string, Rules, std::less<>> rules_;
};

}  // namespace spacklint::solve
