#include <numeric>

#include "lint/base/limits.h"
#include "lint/base/strings.h"
#include "lint/sat/core_finder.h"
#include "lint/solve/proof.h"

namespace spacklint::solve {

std::vector<Cause> minimal_causes(const Graph& graph, const Conjunction& assumptions) {
  std::vector<sat::Clause> core = graph.formula.search.core();
  std::vector<Cause> causes;
  for (const sat::Clause& clause : core) {
    if (clause.cause != sat::kNoCause && !contains(causes, graph.formula.cause(clause.cause)))
      causes.push_back(graph.formula.cause(clause.cause));
  }
  if (causes.size() < 2) return causes;
  // The core finder tries to drop the last causes first, so known failures go to the front, where
  // they are kept if possible.
  std::stable_partition(causes.begin(), causes.end(),
                        [](const Cause& cause) { return cause.kind == Cause::Kind::KnownFailure; });
  for (sat::Clause& clause : core) {
    if (clause.cause != sat::kNoCause)
      clause.cause = static_cast<int>(std::ranges::find(causes, graph.formula.cause(clause.cause)) -
                                      causes.begin());
  }
  std::vector<int> numbers(causes.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  const auto needed = sat::CoreFinder(core, limits::kSolverWork).explain(assumptions, numbers);
  std::vector<Cause> kept;
  for (const int number : needed.value_or(numbers)) kept.push_back(causes[number]);
  return kept;
}

std::vector<Cause> real_causes(Graph& graph, Conjunction assumptions) {
  using Kind = Cause::Kind;
  std::vector<Cause> causes = minimal_causes(graph, assumptions);
  const std::pair<Kind, Literal> allowances[] = {{Kind::Deprecated, graph.allows_deprecated},
                                                 {Kind::Unbuildable, graph.allows_externals},
                                                 {Kind::NothingToUse, graph.allows_unlisted},
                                                 {Kind::Compilers, graph.allows_unlisted},
                                                 {Kind::Sticky, graph.allows_unlisted}};
  for (const auto& [kind, allowance] : allowances) {
    if (!contains(assumptions, -allowance) || std::ranges::count(causes, kind, &Cause::kind) == 0)
      continue;
    Conjunction lenient = assumptions;
    std::ranges::replace(lenient, -allowance, allowance);
    if (graph.solve(lenient) == Answer::Impossible)
      causes = minimal_causes(graph, assumptions = lenient);
  }
  return causes;
}

}  // namespace spacklint::solve
