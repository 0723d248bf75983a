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
    bool has_condition = false;
    bool is_conflict = false;
    bool exactly_one = true;
  };

  /// What holds for one package or virtual.
  struct Rules {
    std::vector<Demand> demands;
    std::deque<ListedExternal> externals;
    ConfigLine externals_line;
    bool is_buildable = true;
    /// The `buildable: false`, if the configuration has it and not only Spack's defaults.
    ConfigLine ban;
  };

  /// `requests` are further input specs beside the configuration's own, and must outlive this.
  Site(const Catalog& packages, const config::Contents& of, std::span<const Spec> requests = {});

  const Catalog& catalog;
  const config::Contents& contents;
  const Concretizer concretizer;

  const Rules& rules_for(const Package& package) const;
  /// Whether any package may have externals besides those that are known.
  bool is_open() const { return !contents.configuration.is_complete(); }
  bool allows_deprecated() const;
  bool has_externals_with_dependencies() const;
  /// The package with the versions that specs give it, and the nodes that the concretizer allows;
  /// nothing if that changes nothing.
  std::optional<Package> as_configured(const Package& package) const;

  /// The compilers that may build a package, sorted. The list is empty if they are not known: Spack
  /// looks for the host's compilers if its configuration has none.
  const std::vector<std::string_view>& compilers() const { return compilers_; }
  const ConfigLine& compilers_line() const { return compilers_line_; }
  /// The specs that ask for a compiler which no external satisfies and no root builds, each with
  /// the node that names it. Such a compiler is taken to be installed.
  const std::vector<std::pair<const config::SpecUse*, const Spec*>>& expected_compilers() const {
    return expected_compilers_;
  }
  /// Whether the package is one of `compilers`, and its externals are taken to be all that there
  /// are.
  bool lists_every(const Package& compiler) const;
  /// The line of a proof that says which dependencies an external has.
  const ConfigLine& dependencies_line(const ListedExternal& external) const;

  /// Whether a spec of the configuration, or a recipe that its roots may need, can set the variant.
  bool may_set(std::string_view package, std::string_view variant) const;

  /// `spec` without its toolchains.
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
  /// Those that a spec expects to find installed, or configured in another scope.
  std::set<std::string_view> unlisted_compilers_;
  std::vector<std::pair<const config::SpecUse*, const Spec*>> expected_compilers_;
  ConfigLine compilers_line_;
  mutable std::map<const ListedExternal*, ConfigLine> dependencies_lines_;
  mutable std::map<std::string, Rules, std::less<>> rules_;
};

}  // namespace spacklint::solve
