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
  // The finder tries to do without the last causes first.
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

}  // namespace spacklint::solve
