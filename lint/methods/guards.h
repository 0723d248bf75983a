#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "lint/methods/method_uses.h"

namespace spacklint {

/// Whether some test that decides if `use` is reached passes `matches`.
bool is_guarded_by(const MethodUses& methods, const SpecUse& use,
                   const std::function<bool(const SpecUse&)>& matches);

/// Whether that also depends on a test of which nothing is known.
bool has_opaque_guard(const SpecUse& use);

/// Whether `guard` plainly demands that some test which `matches` passes.
bool is_always_guarded(const MethodUses& methods, const python::Guard* guard,
                       const std::function<bool(const SpecUse&)>& matches);

/// Whether `guard` plainly demands that the own spec satisfies `spec`, written just so.
bool is_always_under(const MethodUses& methods, const python::Guard* guard, std::string_view spec);

/// Whether `wider` plainly holds wherever `narrower` does: it makes no test that the other lacks.
bool holds_wherever(const MethodUses& methods, const python::Guard* wider,
                    const python::Guard* narrower);

/// What `combine` makes of `formula`. It is given each part that is not in `known` yet, after the
/// parts of that.
template <typename Result, typename Combine>
Result fold_guard(const python::Guard& formula,
                  std::unordered_map<const python::Guard*, Result>& known, Combine combine) {
  // A loop can make a formula far deeper than the stack.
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

/// Whether what was found at a place holds for the code as it is written there. It may not if a
/// handler expects it, or if a test that is not understood picks the values that get there.
bool is_conclusive(const Reach& reach);

}  // namespace spacklint
