#pragma once

#include "driver/checker.h"

namespace spacklint {

/// Handles a recipe that did not load before a change, or was less well understood, so that its old
/// faults would all look new. Drops the findings on unchanged lines, and counts them in a note. A
/// finding is kept if undoing some other part of the change makes it go away.
void drop_uncovered(CheckResult& result, Checker& before, const RecipeRef& was, Checker& after,
                    const RecipeRef& is);

}  // namespace spacklint
