#pragma once

#include "trial/spack/sandbox.h"
#include "trial/verdict/verdict.h"

/// Telling a Spack that cannot work from a recipe that does not.
namespace spacklint::trial {

/// Reads what a task of `sandbox` left behind.
TrialVerdict verdict_of(const Task& task, const Ending& ending, const Sandbox& sandbox);

/// Has Spack find its solver and compilers and index the repositories, once for all trials.
/// Throws Error, with advice, if it cannot, unless the fault is a recipe's in the first repository.
void make_ready(const Sandbox& sandbox);

/// Solves `package`, which nothing should be wrong with. Throws Error, with advice, if that fails
/// for a reason that names none of `suspects`.
void require_any_solve(const Sandbox& sandbox, const std::string& package,
                       const std::vector<std::string>& suspects);

}  // namespace spacklint::trial
