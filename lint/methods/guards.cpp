#include "lint/methods/guards.h"

#include <set>

namespace spacklint {
namespace {

bool has_part(const python::Formula* guard,
              const std::function<bool(const python::Formula&)>& matches) {
  std::set<const python::Formula*> seen;
  for (std::vector waiting = {guard}; !waiting.empty();) {
    const python::Formula* formula = waiting.back();
    waiting.pop_back();
    if (formula == nullptr || !seen.insert(formula).second) continue;
    if (matches(*formula)) return true;
    waiting.insert(waiting.end(), {formula->left, formula->right});
  }
  return false;
}

}  // namespace

bool is_guarded_by(const MethodUses& methods, const SpecUse& use,
                   const std::function<bool(const SpecUse&)>& matches) {
  return has_part(use.guard, [&](const python::Formula& part) {
    return part.kind == python::Formula::Kind::Test && matches(methods.uses[part.test]);
  });
}

bool has_opaque_guard(const SpecUse& use) {
  return has_part(use.guard, [](const python::Formula& part) {
    return part.kind == python::Formula::Kind::Opaque;
  });
}

}  // namespace spacklint
