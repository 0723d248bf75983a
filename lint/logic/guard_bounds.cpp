#include "lint/logic/guard_bounds.h"

#include "lint/methods/guards.h"

namespace spacklint {

Bounds GuardBounds::combine(const python::Guard& part) {
  using Kind = python::Guard::Kind;
  if (part.kind == Kind::Opaque) return of_test_(nullptr);
  if (part.kind == Kind::Test) return of_test_(&methods_.uses[part.test]);
  const Bounds left = known_.at(part.left);
  if (part.kind == Kind::Not) return {-left.may, -left.must};
  const Bounds right = known_.at(part.right);
  const auto join = [&](solve::Literal a, solve::Literal b) {
    return part.kind == Kind::And ? formula_.all_of({a, b}) : formula_.any_of({a, b});
  };
  return {join(left.must, right.must), join(left.may, right.may)};
}

Bounds GuardBounds::of(const python::Guard* guard) {
  if (guard == nullptr) return Bounds::exactly(solve::kTrue);
  return fold_guard(*guard, known_, [&](const python::Guard& part) { return combine(part); });
}

}  // namespace spacklint
