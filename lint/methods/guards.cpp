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

/// The conjuncts of a guard. Each branch adds one as the right operand of an `And`, so only the
/// left operands need to be followed.
std::vector<const python::Guard*> demands_of(const python::Guard* guard) {
  std::vector<const python::Guard*> demands;
  for (; guard != nullptr && guard->kind == python::Guard::Kind::And; guard = guard->left)
    demands.push_back(guard->right);
  if (guard != nullptr) demands.push_back(guard);
  return demands;
}

bool is_same_test(const MethodUses& methods, const python::Guard* one, const python::Guard* other) {
  using Kind = python::Guard::Kind;
  while (one != other && one->kind == Kind::Not && other->kind == Kind::Not)
    std::tie(one, other) = std::pair(one->left, other->left);
  if (one->kind != Kind::Test || other->kind != Kind::Test) return one == other;
  const auto meaning = [&](const python::Guard* part) {
    const SpecUse& test = methods.uses[part->test];
    return std::tuple(test.parsed != nullptr ? SpecUse::Kind::Satisfies : test.kind, test.receiver,
                      test.text != nullptr ? test.text->value : "",
                      test.variant != nullptr ? test.variant->value : "");
  };
  return meaning(one) == meaning(other) &&
         methods.uses[one->test].receiver.kind != Receiver::Kind::Unknown;
}

}  // namespace

bool holds_wherever(const MethodUses& methods, const python::Guard* wider,
                    const python::Guard* narrower) {
  const std::vector<const python::Guard*> given = demands_of(narrower);
  return std::ranges::all_of(demands_of(wider), [&](const python::Guard* asked) {
    return std::ranges::any_of(
        given, [&](const python::Guard* each) { return is_same_test(methods, asked, each); });
  });
}

bool is_guarded_by(const MethodUses& methods, const SpecUse& use,
                   const std::function<bool(const SpecUse&)>& matches) {
  return has_part(use.guard, [&](const python::Guard& part) {
    return part.kind == python::Guard::Kind::Test && matches(methods.uses[part.test]);
  });
}

bool has_opaque_guard(const SpecUse& use) { return has_part(use.guard, is_opaque); }

bool is_always_guarded(const MethodUses& methods, const python::Guard* guard,
                       const std::function<bool(const SpecUse&)>& matches) {
  return std::ranges::any_of(demands_of(guard), [&](const python::Guard* part) {
    return part->kind == python::Guard::Kind::Test && matches(methods.uses[part->test]);
  });
}

bool is_always_under(const MethodUses& methods, const python::Guard* guard, std::string_view spec) {
  return is_always_guarded(methods, guard, [&](const SpecUse& test) {
    return test.parsed != nullptr && test.receiver.is_own() && test.text->value == spec;
  });
}

bool is_conclusive(const Reach& reach) {
  return !reach.caught && (!reach.is_specialised || !has_part(reach.guard, is_opaque));
}

}  // namespace spacklint
