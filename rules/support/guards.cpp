#include "rules/support/guards.h"

#include <set>

namespace spacklint {

bool is_guarded_by(Subject& subject, const SpecUse& use,
                   const std::function<bool(const SpecUse&)>& matches) {
  std::set<const python::Formula*> seen;
  for (std::vector waiting = {use.guard}; !waiting.empty();) {
    const python::Formula* formula = waiting.back();
    waiting.pop_back();
    if (formula == nullptr || !seen.insert(formula).second) continue;
    if (formula->kind == python::Formula::Kind::Test &&
        matches(subject.methods().uses[formula->test])) {
      return true;
    }
    waiting.insert(waiting.end(), {formula->left, formula->right});
  }
  return false;
}

}  // namespace spacklint
