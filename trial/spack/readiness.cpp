#include "trial/spack/readiness.h"

#include <fmt/format.h>

#include "lint/base/error.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "trial/run/local.h"
#include "trial/spack/index_cache.h"

namespace spacklint::trial {
namespace {

/// The time limit for setting Spack up. Indexing nine thousand recipes takes minutes on a slow file
/// system.
constexpr std::chrono::hours kSetUpLimit{1};

/// Runs one set-up task, and returns its verdict. An interrupted task counts as passed.
TrialVerdict run_alone(const Sandbox& sandbox, const Task& task) {
  TrialVerdict verdict{.outcome = Outcome::Passed};
  Progress silent;
  run_locally({&task, 1}, 1, kSetUpLimit, silent, [&](std::size_t, const Ending& ending) {
    verdict = verdict_of(task, ending, sandbox);
  });
  return verdict;
}

std::string_view advice_for(std::string_view step) {
  if (step == "solver") {
    return "Install clingo for the Python that Spack runs on (`pip install clingo`; SPACK_PYTHON "
           "chooses the Python), or let Spack download it: put `bootstrap: {enable: true}` in "
           "bootstrap.yaml of a --scope folder.";
  }
  if (step == "builtin") return "Pass a clone of spack-packages with --repo.";
  if (step == "repositories") {
    return "Use a Spack and repositories of the same era. A repository below a spack_repo folder "
           "needs Spack 1.0 or later, and Spack 1.x needs spack-packages as its builtin "
           "repository.";
  }
  if (step == "compilers") {
    return "Install a compiler, or declare one in packages.yaml of a --scope folder.";
  }
  return "Check the compilers, externals and requirements of --scope, and of Spack's own "
         "etc/spack.";
}

[[noreturn]] void give_up(const Sandbox& sandbox, std::string_view problem, const Task& task,
                          const TrialVerdict& verdict) {
  throw Error(fmt::format("Spack {} {}:\n{}\n{}\nIts log is {}", sandbox.spack_version(), problem,
                          trim(verdict.telling_lines), advice_for(verdict.step), task.log));
}

}  // namespace

TrialVerdict verdict_of(const Task& task, const Ending& ending, const Sandbox& sandbox) {
  std::vector<std::string> roots;
  for (const SpackRepository& repository : sandbox.repositories()) roots.push_back(repository.root);
  return judge(read_tail(task.events()), read_tail(task.log), ending, roots);
}

void make_ready(const Sandbox& sandbox) {
  for (const SpackRepository& repository : sandbox.repositories()) {
    drop_stale_indexes(sandbox.folders().cache, repository);
  }
  const Task task = sandbox.prepare("probe", {Request::Action::Probe});
  const TrialVerdict verdict = run_alone(sandbox, task);
  const auto is_under_trial = [&](const Frame& frame) {
    return is_within(frame.path, sandbox.repositories().front().root);
  };
  if (verdict.outcome == Outcome::Passed || std::ranges::any_of(verdict.frames, is_under_trial)) {
    return;
  }
  give_up(sandbox, "cannot run trials", task, verdict);
}

void require_any_solve(const Sandbox& sandbox, const std::string& package,
                       const std::vector<std::string>& suspects) {
  const Task task = sandbox.prepare("control", {Request::Action::Solve, {package}});
  const TrialVerdict verdict = run_alone(sandbox, task);
  if (verdict.outcome != Outcome::Unsatisfiable) return;
  for (const std::string& suspect : suspects) {
    if (contains(verdict.message, suspect)) return;
  }
  give_up(sandbox, fmt::format("cannot concretize even {}", package), task, verdict);
}

}  // namespace spacklint::trial
