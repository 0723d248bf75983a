#pragma once

#include "driver/checker.h"

namespace spacklint {

/// If a recipe did not load before a change, or less of it was understood, the earlier check says
/// nothing of its older faults. This drops the findings on lines that the change left alone, and
/// counts them in a note. A finding stays if it goes away when some other part of the change is
/// undone.
void drop_uncovered(CheckResult& result, Checker& before, const RecipeRef& was, Checker& after,
                    const RecipeRef& is);

}  // namespace spacklint
