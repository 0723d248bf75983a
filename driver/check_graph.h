#pragma once

#include "driver/checker.h"

namespace spacklint {

/// Runs the selected rules that solve the whole dependency graph. Each package's verdict is cached,
/// so only the proofs for failing packages are recomputed in every run.
CheckResult check_graph(Checker& checker, const std::vector<RecipeRef>& targets);

/// Runs the selected rules that solve the whole dependency graph, and reports only what is worse in
/// `after` than in `before`. `changed` lists the files that differ.
CheckResult check_graph_change(Checker& after, Checker& before,
                               const std::vector<RecipeRef>& targets,
                               const std::vector<std::string>& changed);

/// The `not-checked` notes on the targets whose graph cannot be solved, because they are in no
/// repository.
std::vector<Finding> unsolved_notes(const std::vector<RecipeRef>& targets,
                                    const Selection& selection);

/// Adds the result of a check of the whole graph to `result`, except for findings that repeat one
/// that `result` already has.
void add_graph_result(CheckResult& result, CheckResult graph);

}  // namespace spacklint
