#pragma once

#include "trial/spack/sandbox.h"
#include "trial/verdict/verdict.h"

/// The functions here tell a Spack that cannot work at all from a recipe that fails.
namespace spacklint::trial {

/// Judges a finished task of `sandbox` by its events and its log.
TrialVerdict verdict_of(const Task& task, const Ending& ending, const Sandbox& sandbox);

/// Has Spack find its solver and compilers and index the repositories, once for all trials. If that
/// fails, throws Error with advice, unless a recipe in the first repository is at fault.
void make_ready(const Sandbox& sandbox);

/// Tests that Spack can concretize at all, by solving `package`, which should have no fault. Throws
/// Error, with advice, if Spack finds it unsatisfiable and names none of the packages in
/// `suspects`.
void require_any_solve(const Sandbox& sandbox, const std::string& package,
                       const std::vector<std::string>& suspects);

}  // namespace spacklint::trial
