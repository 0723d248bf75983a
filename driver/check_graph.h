#pragma once

#include "driver/checker.h"

namespace spacklint {

/// Runs those selected rules that solve the whole graph. The store has the verdict on each
/// package, so only the proofs of what fails are worked out in every run.
CheckResult check_graph(Checker& checker, const std::vector<RecipeRef>& targets);

/// The same, for what is worse in `after` than in `before`, where the files `changed` differ.
CheckResult check_graph_change(Checker& after, Checker& before,
                               const std::vector<RecipeRef>& targets,
                               const std::vector<std::string>& changed);

/// The notes on those targets that the two functions above leave out.
std::vector<Finding> unsolved_notes(const std::vector<RecipeRef>& targets,
                                    const Selection& selection);

/// Adds what one of those gave to `result`, but for findings that only repeat one that it has.
void add_graph_result(CheckResult& result, CheckResult graph);

}  // namespace spacklint
