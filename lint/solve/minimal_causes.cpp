#include <algorithm>
#include <unordered_map>

#include "lint/base/strings.h"
#include "lint/logic/solver.h"
#include "lint/solve/proof.h"

namespace spacklint::solve {

std::vector<Cause> minimal_causes(const Graph& graph, const Conjunction& assumptions) {
  const std::vector<Search::Clause> core = graph.formula.search.core();
  std::vector<Cause> causes;
  for (const Search::Clause& clause : core) {
    if (clause.cause != Search::kNoCause && !contains(causes, graph.formula.cause(clause.cause)))
      causes.push_back(graph.formula.cause(clause.cause));
  }
  if (causes.size() < 2) return causes;
  // The solver tries to do without the last causes first.
  std::stable_partition(causes.begin(), causes.end(),
                        [](const Cause& cause) { return cause.kind == Cause::Kind::KnownFailure; });

  logic::Cnf cnf;
  for (std::size_t i = 0; i < causes.size(); ++i) cnf.add_cause({});
  std::unordered_map<Literal, Literal> variables = {{kTrue, kTrue}};
  const auto renumbered = [&](std::span<const Literal> literals) {
    std::vector<Literal> result;
    for (const Literal literal : literals) {
      Literal& variable = variables[std::abs(literal)];
      if (variable == 0) variable = cnf.fresh();
      result.push_back(literal > 0 ? variable : -variable);
    }
    return result;
  };
  for (const Search::Clause& clause : core) {
    const auto place =
        clause.cause == Search::kNoCause
            ? Search::kNoCause
            : std::ranges::find(causes, graph.formula.cause(clause.cause)) - causes.begin();
    cnf.require({}, renumbered(clause.literals), static_cast<int>(place));
  }
  const logic::Conjunction goal(renumbered(assumptions));
  const auto needed = logic::Solver(cnf).explain(goal, logic::kEveryLayer);
  if (!needed) return causes;
  std::vector<Cause> kept;
  for (const int number : *needed) kept.push_back(causes[number]);
  return kept;
}

}  // namespace spacklint::solve
