#pragma once

#include <string>
#include <vector>

#include "lint/solve/graph.h"

namespace spacklint::solve {

/// One link in the chain from a spec to the lines that clash.
struct Step {
  Cause::Kind kind = Cause::Kind::Dependency;
  /// Empty for a rule of Spack's that is about no package.
  std::string package;
  /// Null if it is about no one directive.
  const Directive* directive = nullptr;
  /// No place if there is no line to show.
  Place place;
  std::string text;
  /// The dependency, virtual or variant that it is about.
  std::string name{};
  /// What baselines know it by, if that is not its text. It leaves out details that may change.
  std::string identity{};

  const std::string& key() const { return identity.empty() ? text : identity; }
};
using Proof = std::vector<Step>;

/// After a search under `assumptions` came out impossible: causes that rule them out, of which
/// none can be spared. A `KnownFailure` is kept rather than the lines that it stands for.
std::vector<Cause> minimal_causes(const Graph& graph, const Conjunction& assumptions);

/// The same, but a proof that would hold even with deprecated versions, or with further externals,
/// is preferred to one that blames the lack of those. It may search again.
std::vector<Cause> real_causes(Graph& graph, Conjunction assumptions);

/// The causes in words, from the `tops` downwards. Parts of the request, and known failures,
/// give no step; `asked` are the nodes that those parts are about.
Proof chain_of(Graph& graph, const std::vector<const Package*>& tops,
               const std::vector<Cause>& causes, const std::vector<const Spec*>& asked = {});

/// One cause in words, but for a deprecation, whose version only the whole proof shows.
Step step_for(const Cause& cause);
/// The step for a line by which `package` depends on something.
Step dependency_step(const Package& package, const DependencyDirective& line);
/// Where to point for a directive's spec.
Place place_of(const Directive& directive, const SpecText& spec);

}  // namespace spacklint::solve
