#include "lint/logic/configurations.h"

#include <algorithm>

#include "lint/logic/encoding.h"

namespace spacklint {

Configurations::Verdict Configurations::check(const std::vector<const Spec*>& specs,
                                              const std::vector<const Spec*>& excluded) const {
  if (recipe_.problem) return {};
  logic::Encoding encoding(recipe_, index_, logic::Encoding::Effort::Thorough);
  const auto literal_of = [&](const Spec* spec) {
    return encoding.cnf().all_of(encoding.atoms().satisfies(encoding.atoms().root(), *spec));
  };
  logic::Conjunction goal;
  for (const Spec* spec : specs) goal.push_back(literal_of(spec));
  for (const Spec* spec : excluded) goal.push_back(-literal_of(spec));
  encoding.finish();

  logic::Solver solver(encoding.cnf());
  Verdict verdict{solver.solve(goal, logic::kEveryLayer)};
  if (verdict.answer != Answer::Impossible) return verdict;
  // The nearer the cause, the better it explains.
  using namespace logic;
  for (const Layers layers : {Layers{kDefinitions | kLimits},
                              Layers{kEveryLayer - kDeclaredVersions}, Layers{kEveryLayer}}) {
    const auto core = solver.explain(goal, layers);
    if (!core) continue;
    for (const int number : *core) {
      const Cause& cause = encoding.cnf().causes()[number];
      const auto directives = cause.directives();
      verdict.clash.insert(verdict.clash.end(), directives.begin(), directives.end());
      verdict.assumes_declared_versions |= cause.layer == kDeclaredVersions;
    }
    break;
  }
  std::stable_partition(verdict.clash.begin(), verdict.clash.end(),
                        [&](const Directive* directive) { return recipe_.owns(*directive); });
  return verdict;
}

}  // namespace spacklint
