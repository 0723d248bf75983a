#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "lint/methods/method_uses.h"

namespace spacklint {

/// Whether some test that decides if `use` is reached passes `matches`.
bool is_guarded_by(const MethodUses& methods, const SpecUse& use,
                   const std::function<bool(const SpecUse&)>& matches);

/// Whether reaching `use` depends on some test of which nothing is known.
bool has_opaque_guard(const SpecUse& use);

/// Whether the condition `guard` is a conjunction that includes a test for which `matches` is true.
bool is_always_guarded(const MethodUses& methods, const python::Guard* guard,
                       const std::function<bool(const SpecUse&)>& matches);

/// Whether the condition `guard` is a conjunction that includes a test that the package's own spec
/// satisfies `spec`, written with exactly that text.
bool is_always_under(const MethodUses& methods, const python::Guard* guard, std::string_view spec);

/// Whether the condition `narrower` evidently implies `wider`, because every conjunct of `wider` is
/// also a conjunct of `narrower`.
bool holds_wherever(const MethodUses& methods, const python::Guard* wider,
                    const python::Guard* narrower);

/// Folds `formula` from its leaves up. `combine` is called once for each subformula that is not yet
/// in `known`, after its operands, and its result is stored in `known`.
template <typename Result, typename Combine>
Result fold_guard(const python::Guard& formula,
                  std::unordered_map<const python::Guard*, Result>& known, Combine combine) {
  // This uses a work list and not recursion, because a loop in a recipe can make a formula deep
  // enough to overflow the stack.
  for (std::vector waiting = {&formula}; !waiting.empty();) {
    const python::Guard* next = waiting.back();
    const std::size_t depth = waiting.size();
    for (const python::Guard* part : {next->left, next->right}) {
      if (part != nullptr && !known.contains(part)) waiting.push_back(part);
    }
    if (waiting.size() > depth) continue;
    waiting.pop_back();
    if (!known.contains(next)) known.emplace(next, combine(*next));
  }
  return known.at(&formula);
}

/// Whether a fault that was found with this `reach` is certain enough to report. It is not if a
/// handler may catch it, or if it was found for particular values under a test that is not
/// understood.
bool is_conclusive(const Reach& reach);

}  // namespace spacklint
