#include "trial/campaign.h"

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "lint/base/parallel.h"
#include "lint/base/strings.h"
#include "lint/report/output.h"
#include "lint/source/path.h"
#include "trial/run/interrupt.h"
#include "trial/run/local.h"
#include "trial/spack/base_checkout.h"
#include "trial/spack/readiness.h"
#include "trial/spack/run_folder.h"

namespace spacklint::trial {
namespace {

/// One spec that fails sends its whole batch back to be solved singly, so batches stay small.
constexpr std::size_t kLargestBatch = 8;
constexpr unsigned kMostBuildJobs = 16;

struct Attempt {
  const Trial* trial = nullptr;
  const Sandbox* sandbox = nullptr;
  std::string log;
  std::string spec;
  bool is_at_base = false;
  std::optional<TrialVerdict> verdict{};
  /// Whether the spec was installed, and its files got a warning or an error.
  bool has_faults = false;

  bool failed() const { return verdict && verdict->outcome != Outcome::Passed; }
};

std::vector<SpackRepository> repositories_of(const Index& index) {
  std::vector<SpackRepository> repositories;
  for (const Repository* repository : index.repositories()) {
    if (repository->is_stand_in()) {
      throw Error(fmt::format("{} is in no repository; Spack needs a repo.yaml above it",
                              relative_path(repository->root())));
    }
    // Spack knows a repository by its namespace, so the first of that name hides the rest.
    if (std::ranges::count(repositories, repository->name_space(), &SpackRepository::name_space)) {
      continue;
    }
    repositories.push_back(
        {repository->name_space(), repository->root(), repository->packages_directory()});
  }
  return repositories;
}

/// Whether the trial's spec can be solved in a batch with others. It can if it asks for no more
/// than versions and boolean variants of its own package.
bool can_share_a_solve(const Trial& trial) {
  const std::optional<Spec> spec = parse_spec(trial.spec).spec;
  return spec && spec->dependencies.empty() && spec->settings.empty() &&
         std::ranges::all_of(spec->variants, [](const VariantConstraint& variant) {
           return variant.is_boolean() && !variant.propagates;
         });
}

class Campaign {
 public:
  Campaign(const std::vector<Trial>& trials, CampaignOptions options, Progress& progress)
      : options_(with_spack_found(std::move(options))),
        progress_(progress),
        folder_(options_.cache_directory, options_.spack.spack),
        logs_(options_.log_directory.empty() ? folder_.path()
                                             : absolute_path(options_.log_directory)) {
    std::filesystem::create_directories(logs_);
    tuning_.remember_solves = !options_.build;
    if (!options_.slurm) {
      const auto at_once =
          static_cast<unsigned>(std::min<std::size_t>(options_.jobs, trials.size()));
      tuning_.build_jobs = std::clamp(available_cores() / at_once, 1U, kMostBuildJobs);
    }
    for (const Trial& trial : trials) {
      if (!interrupted()) attempts_.push_back(attempt_of(trial, sandbox_for(*trial.index), ""));
    }
  }

  void run(const Base* base) {
    progress_.expect(attempts_.size());
    if (!options_.build && !options_.slurm) solve_in_batches();
    run_singly(attempts_);
    if (!interrupted()) check_that_spack_solves();
    if (base != nullptr && !interrupted()) try_failures_at(*base);
    progress_.clear();
  }

  CampaignResult result() const {
    CampaignResult result{.interrupted = interrupted(), .log_directory = logs_};
    for (const Attempt& attempt : attempts_) {
      if (!attempt.verdict) continue;
      const Trial& trial = *attempt.trial;
      result.tried.push_back(trial.spec);
      if (!attempt.failed()) continue;
      const auto earlier = std::ranges::find(at_base_, &trial, &Attempt::trial);
      result.failures.push_back({&trial, *attempt.verdict, assign_blame(trial, *attempt.verdict),
                                 earlier == at_base_.end() ? std::nullopt : earlier->verdict,
                                 attempt.sandbox->spack_version(), attempt.log,
                                 options_.repeat(trial), options_.limit});
    }
    return result;
  }

 private:
  void say(const std::string& line) const { progress_.say(printable(line)); }

  static CampaignOptions with_spack_found(CampaignOptions options) {
    options.spack.spack = find_spack(options.spack.spack);
    return options;
  }

  static std::string name_of(const Trial& trial) {
    return fmt::format("{}-{}", trial.number, trial.package);
  }

  Attempt attempt_of(const Trial& trial, const Sandbox& sandbox, std::string_view suffix) const {
    return {&trial, &sandbox, fmt::format("{}/{}{}.log", logs_, name_of(trial), suffix), trial.spec,
            !suffix.empty()};
  }

  const Sandbox& sandbox_for(const Index& index) {
    if (sandboxes_.contains(&index)) return sandboxes_.at(&index);
    const std::vector<SpackRepository> repositories = repositories_of(index);
    const std::string name = fmt::format("spack{}", sandboxes_.size() + 1);
    const Sandbox& sandbox = sandboxes_
                                 .try_emplace(&index, options_.spack, repositories,
                                              folder_.folders(name, repositories), tuning_)
                                 .first->second;
    say(fmt::format("Preparing Spack {} for the repository '{}'.", sandbox.spack_version(),
                    repositories.front().name_space));
    make_ready(sandbox);
    return sandbox;
  }

  /// Solves the specs in batches, since a solve of several packages costs about as much as a solve
  /// of one.
  void solve_in_batches() {
    std::vector<std::vector<Attempt*>> batches;
    for (Attempt& attempt : attempts_) {
      if (!can_share_a_solve(*attempt.trial)) continue;
      const auto has_room = [&](const std::vector<Attempt*>& batch) {
        return batch.size() < kLargestBatch &&
               std::ranges::all_of(batch, [&](const Attempt* other) {
                 return other->sandbox == attempt.sandbox &&
                        other->trial->package != attempt.trial->package;
               });
      };
      const auto batch = std::ranges::find_if(batches, has_room);
      (batch == batches.end() ? batches.emplace_back() : *batch).push_back(&attempt);
    }
    // Batches of one are dropped. No batch runs if all trials fit on the cores at once, since it
    // would gain nothing and its failure would cost an extra round.
    std::erase_if(batches, [&](const auto& batch) { return batch.size() < 2; });
    if (attempts_.size() <= options_.jobs) return;

    std::vector<Task> tasks;
    for (const std::vector<Attempt*>& batch : batches) {
      Request request{Request::Action::SolveTogether};
      for (const Attempt* attempt : batch) request.specs.push_back(attempt->trial->spec);
      const std::string name = name_of(*batch.front()->trial) + "-and-others";
      tasks.push_back(
          batch.front()->sandbox->prepare(name, request, fmt::format("{}/{}.log", logs_, name)));
    }
    run_locally(
        tasks, options_.jobs, options_.limit, progress_, [&](std::size_t i, const Ending& ending) {
          const TrialVerdict together = verdict_of(tasks[i], ending, *batches[i].front()->sandbox);
          for (Attempt* attempt : batches[i]) {
            if (!contains(together.standing, attempt->trial->spec)) continue;
            settle(*attempt, {.outcome = Outcome::Passed, .solved = true});
          }
        });
  }

  void run_singly(std::vector<Attempt>& attempts) {
    std::vector<Attempt*> open;
    std::vector<Task> tasks;
    for (Attempt& attempt : attempts) {
      if (attempt.verdict) continue;
      const Request request{options_.build ? Request::Action::Build : Request::Action::Solve,
                            {attempt.spec},
                            options_.tests};
      open.push_back(&attempt);
      tasks.push_back(attempt.sandbox->prepare(name_of(*attempt.trial), request, attempt.log));
    }
    const OnEnding on_ending = [&](std::size_t i, const Ending& ending) {
      TrialVerdict verdict = verdict_of(tasks[i], ending, *open[i]->sandbox);
      if (options_.build && !verdict.prefix.empty()) inspect(*open[i], verdict, tasks[i]);
      settle(*open[i], std::move(verdict));
      // The temporary files of a failed build, such as config.log, are kept for the user to
      // inspect.
      std::error_code ignored;
      if (!open[i]->failed()) std::filesystem::remove_all(tasks[i].folder + "/tmp", ignored);
    };
    if (options_.slurm) {
      run_on_slurm(tasks, *options_.slurm, options_.limit, logs_, progress_, on_ending);
    } else {
      run_locally(tasks, options_.jobs, options_.limit, progress_, on_ending);
    }
  }

  /// Checks the installed files, and removes them from the install tree. They are kept with the
  /// task's other files if there are findings.
  void inspect(Attempt& attempt, const TrialVerdict& verdict, const Task& task) const {
    const std::string kept = task.folder + "/prefix";
    const std::optional<Severity> worst =
        options_.inspect(*attempt.trial, verdict, kept, attempt.is_at_base);
    attempt.has_faults = worst > Severity::Note;
    // The prefix is moved or deleted only if it is in the sandbox's install tree, since recipe code
    // could forge the event that names it.
    if (!is_within(parent_path(absolute_path(verdict.prefix)),
                   attempt.sandbox->folders().store + "/opt"))
      return;
    std::error_code ignored;
    if (worst && !attempt.is_at_base) std::filesystem::rename(verdict.prefix, kept, ignored);
    std::filesystem::remove_all(verdict.prefix, ignored);
  }

  void settle(Attempt& attempt, TrialVerdict verdict) const {
    progress_.advance();
    say(fmt::format("Trial {}{}: {} {}.", attempt.trial->number,
                    attempt.is_at_base ? " at the base revision" : "", attempt.spec,
                    attempt.has_faults ? "was installed, and has faults" : what_happened(verdict)));
    attempt.verdict = std::move(verdict);
  }

  /// If no spec was solved and the recipes do not explain that, solves a simple package to test
  /// Spack's set-up.
  void check_that_spack_solves() const {
    for (const auto& [index, sandbox] : sandboxes_) {
      std::vector<std::string> packages;
      bool any_solved = false;
      bool unexplained = false;
      for (const Attempt& attempt : attempts_) {
        if (attempt.sandbox != &sandbox || !attempt.verdict) continue;
        packages.push_back(attempt.trial->package);
        any_solved |= attempt.verdict->solved;
        unexplained |= attempt.verdict->outcome == Outcome::Unsatisfiable &&
                       !assign_blame(*attempt.trial, *attempt.verdict).proven;
      }
      if (any_solved || !unexplained) continue;
      for (const std::string control : {"zlib", "gmake"}) {
        if (contains(packages, control) || (index->is_complete() && !index->has_recipe(control))) {
          continue;
        }
        say(fmt::format("Spack concretized no spec, so {} is tried as a test of its set-up.",
                        control));
        require_any_solve(sandbox, control, packages);
        break;
      }
    }
  }

  /// The sandbox for the base revision, made on first use. Null if Spack cannot work with that
  /// revision.
  const Sandbox* sandbox_at(const Base& base, const Sandbox& head) {
    const auto [place, is_new] = base_sandboxes_.try_emplace(&head);
    std::optional<Sandbox>& sandbox = place->second;
    if (!is_new) return sandbox ? &*sandbox : nullptr;
    try {
      const SandboxFolders folders = folder_.folders_for_base(head.folders());
      std::vector<SpackRepository> repositories;
      for (const SpackRepository& repository : head.repositories()) {
        auto earlier = check_out_base(repository, base, folders.cache + "/files");
        if (earlier) repositories.push_back(std::move(*earlier));
      }
      if (repositories.empty()) return nullptr;
      make_ready(sandbox.emplace(options_.spack, repositories, folders, tuning_));
    } catch (const std::runtime_error& error) {
      say(fmt::format("The base revision cannot be tried: {}", error.what()));
      sandbox.reset();
    }
    return sandbox ? &*sandbox : nullptr;
  }

  void try_failures_at(const Base& base) {
    for (const Attempt& attempt : attempts_) {
      if (!attempt.has_faults && (!attempt.failed() || attempt.verdict->outcome == Outcome::Lost))
        continue;
      const Recipe* recipe = attempt.trial->index->recipe(attempt.trial->package);
      if (recipe != nullptr && base.files->kind(recipe->file->path()) != FileKind::File) continue;
      if (const Sandbox* sandbox = sandbox_at(base, *attempt.sandbox)) {
        at_base_.push_back(attempt_of(*attempt.trial, *sandbox, "-base"));
        progress_.expect();
      }
    }
    run_singly(at_base_);
    // The base cannot build a version or a variant that the change adds. Its default spec then
    // shows which faults the package already had.
    for (Attempt& earlier : at_base_) {
      if (!earlier.failed() || earlier.spec == earlier.trial->package ||
          !std::ranges::find(attempts_, earlier.trial, &Attempt::trial)->has_faults)
        continue;
      earlier.spec = earlier.trial->package;
      earlier.verdict.reset();
      progress_.expect();
    }
    run_singly(at_base_);
  }

  CampaignOptions options_;
  Progress& progress_;
  RunFolder folder_;
  std::string logs_;
  Sandbox::Tuning tuning_;
  std::map<const Index*, Sandbox> sandboxes_;
  std::map<const Sandbox*, std::optional<Sandbox>> base_sandboxes_;
  std::vector<Attempt> attempts_;
  std::vector<Attempt> at_base_;
};

}  // namespace

CampaignResult run_campaign(const std::vector<Trial>& trials, const CampaignOptions& options,
                            const Base* base, Progress& progress) {
  if (trials.empty()) return {};
  const InterruptGuard guard;
  Campaign campaign(trials, options, progress);
  campaign.run(base);
  return campaign.result();
}

}  // namespace spacklint::trial
