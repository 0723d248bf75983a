#pragma once

#include <string>
#include <vector>

#include "lint/solve/graph.h"

namespace spacklint::solve {

/// One step of a proof, which leads from a spec to the lines that contradict each other.
struct Step {
  Cause::Kind kind = Cause::Kind::Dependency;
  /// The package that the step is about. It is empty for a rule of Spack's that concerns no one
  /// package.
  std::string package;
  /// The directive that the step is about, or null if there is no single one.
  const Directive* directive = nullptr;
  /// The source location to show for the step. It is empty if there is no line to show.
  Place place;
  std::string text;
  /// The dependency, virtual or variant that the step is about.
  std::string name{};
  /// The text by which baselines identify the step, without details that may change. If it is
  /// empty, they use `text`.
  std::string identity{};

  const std::string& key() const { return identity.empty() ? text : identity; }
};
using Proof = std::vector<Step>;

/// Returns a minimal set of causes that rule out `assumptions`. Call it after a search under those
/// assumptions answered "impossible". A `KnownFailure` is kept in preference to the lines that it
/// stands for.
std::vector<Cause> minimal_causes(const Graph& graph, const Conjunction& assumptions);

/// Like `minimal_causes`, but prefers a proof that would hold even if deprecated versions or
/// further externals were allowed. It may run further searches to find one.
std::vector<Cause> real_causes(Graph& graph, Conjunction assumptions);

/// Puts the causes into words, ordered from the packages `tops` downwards. Causes that are parts of
/// the request, or known failures, give no step. `asked` are the spec nodes that those parts of the
/// request are about.
Proof chain_of(Graph& graph, const std::vector<const Package*>& tops,
               const std::vector<Cause>& causes, const std::vector<const Spec*>& asked = {});

/// Puts one cause into words. A `Deprecated` cause gets no text here, because only the whole proof
/// shows which version is meant.
Step step_for(const Cause& cause);
/// The step for a line by which `package` depends on something.
Step dependency_step(const Package& package, const DependencyDirective& line);
/// The source location that a message about a directive's spec should point at.
Place place_of(const Directive& directive, const SpecText& spec);

}  // namespace spacklint::solve
