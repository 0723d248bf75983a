#include "lint/methods/guards.h"

#include <set>

namespace spacklint {
namespace {

bool has_part(const python::Guard* guard,
              const std::function<bool(const python::Guard&)>& matches) {
  std::set<const python::Guard*> seen;
  for (std::vector waiting = {guard}; !waiting.empty();) {
    const python::Guard* formula = waiting.back();
    waiting.pop_back();
    if (formula == nullptr || !seen.insert(formula).second) continue;
    if (matches(*formula)) return true;
    waiting.insert(waiting.end(), {formula->left, formula->right});
  }
  return false;
}

bool is_opaque(const python::Guard& part) { return part.kind == python::Guard::Kind::Opaque; }

}  // namespace

bool is_guarded_by(const MethodUses& methods, const SpecUse& use,
                   const std::function<bool(const SpecUse&)>& matches) {
  return has_part(use.guard, [&](const python::Guard& part) {
    return part.kind == python::Guard::Kind::Test && matches(methods.uses[part.test]);
  });
}

bool has_opaque_guard(const SpecUse& use) { return has_part(use.guard, is_opaque); }

bool is_always_under(const MethodUses& methods, const python::Guard* guard, std::string_view spec) {
  using Kind = python::Guard::Kind;
  const auto is_that_test = [&](const python::Guard& part) {
    const SpecUse* test = part.kind == Kind::Test ? &methods.uses[part.test] : nullptr;
    return test != nullptr && test->parsed != nullptr && test->receiver.is_own() &&
           test->text->value == spec;
  };
  // A guard grows at its right, with one test for each branch.
  for (; guard != nullptr && guard->kind == Kind::And; guard = guard->left) {
    if (is_that_test(*guard->right)) return true;
  }
  return guard != nullptr && is_that_test(*guard);
}

bool is_conclusive(const Reach& reach) {
  return !reach.caught && (!reach.is_specialised || !has_part(reach.guard, is_opaque));
}

}  // namespace spacklint
