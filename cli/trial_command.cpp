#include "cli/command_run.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/trial_options.h"
#include "driver/build_inspection.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"
#include "rules/trial_subject.h"
#include "trial/spack/environment.h"

namespace spacklint {
namespace {

constexpr const char* kRunsRecipeCode =
    "Trials run recipe code, which can do whatever you can. Try the changes of other people only "
    "in a CI job "
    "without secrets.";

/// Removes secrets from every text of a finding, since the finding quotes what recipe code printed.
void hide_secrets(Finding& finding, const std::vector<std::string>& kept) {
  const auto hide = [&](std::string& text) {
    text = trial::without_secrets(std::move(text), kept);
  };
  hide(finding.message);
  hide(finding.help);
  for (Related& other : finding.related) {
    hide(other.message);
    hide(other.location.source_line);
  }
  for (auto& [name, value] : finding.details) hide(value);
}

/// The pipeline of `trial`, whose evidence is what a real Spack says.
class TrialRun : public Pipeline {
 public:
  /// Without a `campaign`, the plan is printed and nothing is run.
  TrialRun(CheckRequest request, const TrialOptions& options, trial::PlanOptions wanted,
           const trial::CampaignOptions* campaign)
      : Pipeline(kDisk, std::move(request)),
        options_(options),
        wanted_(std::move(wanted)),
        campaign_(campaign) {}

  trial::Plan plan;
  trial::CampaignResult tried;

 private:
  RunResult examine(Checker& checker) override {
    std::optional<trial::Base> base;
    if (request_.change != nullptr) base = {&request_.change->before(), request_.change->paths()};
    plan = trial::make_plan(checker.workspace(), wanted_, base ? &*base : nullptr);
    // Recipes that do not load are not reported here, because the trial will show Spack's own
    // reason.
    RunResult result{.assignment = assignment(false), .targets = plan.targets};
    result.assignment.paths = wanted_.paths;
    if (campaign_ == nullptr) return result;

    write_message(trial::left_out_summary(plan));
    BuildInspection builds(rules_to_run());
    trial::CampaignOptions campaign = *campaign_;
    campaign.inspect = std::bind_front(&BuildInspection::inspect, &builds);
    Progress progress = Progress::on_standard_error("trials");
    tried = trial::run_campaign(plan.trials, campaign, base ? &*base : nullptr, progress);
    result.packages = tried.tried;
    result.is_cut_short = tried.interrupted;
    result.not_checked = trial::left_out_notes(plan);
    // A change or a shard may rightly need no trial. Otherwise an empty plan means that nothing was
    // checked, so the notes on what was left out become failures.
    if (plan.trials.empty() && !base && options_.shard == "1/1") {
      for (Finding& note : result.not_checked)
        note = failed_to_check(note.package, note.location, note.message);
    }
    for (const trial::Trial& trial : plan.trials) {
      if (contains(tried.tried, trial.spec)) {
        if (std::ranges::count(tried.failures, &trial, &trial::Failure::trial) == 0)
          refute(trial, result);
        continue;
      }
      result.not_checked.push_back(
          failed_to_check(trial.package, Location::of_path(absolute_path(".")),
                          fmt::format("{} was not tried, as the run was interrupted", trial.spec)));
    }
    std::vector<Finding> findings = builds.new_findings();
    for (const trial::Failure& failure : tried.failures)
      std::ranges::move(apply_rules(rules_to_run(), TrialSubject(failure)),
                        std::back_inserter(findings));
    for (Finding& finding : findings) {
      hide_secrets(finding, options_.spack.kept_variables);
      // A trial has no `--fix`, since only another build could show that the edit helps.
      finding.fix.reset();
    }
    screen(checker.workspace(), std::move(findings), result);
    return result;
  }

  /// Records that a trial which passed has no finding of any rule, so that the baseline's entries
  /// for its spec count as gone.
  void refute(const trial::Trial& trial, RunResult& result) const {
    std::vector<Finding> gone;
    for (const Rule* rule : request_.rules.own)
      gone.push_back(
          {.rule = std::string(rule->info.name), .package = trial.package, .identity = trial.spec});
    finalize(gone);
    for (const Finding& finding : gone) result.refuted.insert(finding.fingerprint);
  }

  /// Trials use the files on disk, and not git's view of the work tree, because Spack reads the
  /// disk.
  static inline const DiskTree kDisk;
  const TrialOptions& options_;
  trial::PlanOptions wanted_;
  const trial::CampaignOptions* campaign_;
};

int print_plan(TrialRun& run, const TrialOptions& options) {
  const std::vector<Finding> account = run.check().findings;
  write_output(options.output_format == "json" ? trial::plan_as_json(run.plan)
                                               : trial::plan_as_text(run.plan));
  write_message(fmt::format("{}{}Planned {}.\n", account_as_lines(account),
                            trial::left_out_summary(run.plan),
                            count_of(run.plan.trials.size(), "trial")));
  return std::ranges::count(account, Gap::Failure, &Finding::gap) > 0 ? kCouldNotRun
                                                                      : kNothingToReport;
}

int run_trials(TrialOptions& options, bool will_run) {
  trial::PlanOptions wanted{.exhaustive = options.exhaustive,
                            .dependents = options.dependents,
                            .will_run = will_run,
                            .max_trials = options.max_trials,
                            .host = options.host,
                            .shard = trial::Shard::parse(options.shard)};
  const trial::CampaignOptions campaign = campaign_options(options);
  std::vector<std::string> paths;
  for (const std::string& argument : options.paths_or_default())
    (trial::is_path_argument(argument) ? paths : wanted.specs).push_back(argument);
  options.paths = std::move(paths);
  // The specs that are tried differ from run to run, so every rule is marked as only partly
  // checked.
  Rules rules = rules_of_topic("trial");
  if (options.build) std::ranges::copy(rules_of_topic("prefix"), std::back_inserter(rules));
  const CommandRun command(options, {"trial", rules, {}, rules});
  wanted.paths = options.paths;
  CheckRequest request = command.request();
  request.plan.jobs = options.local_jobs();
  // A spec is looked up in the repositories around the working directory too.
  if (!wanted.specs.empty() && !wanted.paths.empty()) request.plan.paths.emplace_back(".");
  if (!will_run) request.baseline = {};
  TrialRun run(std::move(request), options, std::move(wanted), will_run ? &campaign : nullptr);
  if (!will_run) return print_plan(run, options);
  return command.run(run, [&](const RunResult& found, const Conclusion& conclusion) {
    const trial::CampaignResult& result = run.tried;
    const auto passed = std::ranges::count_if(result.tried, [&](const std::string& spec) {
      const auto has_failed = [&](const trial::Failure& failure) {
        return failure.trial->spec == spec;
      };
      const auto is_its_fault = [&](const Finding& finding) {
        return finding.severity > Severity::Note &&
               contains(finding.details, std::pair(std::string("spec"), spec));
      };
      return std::ranges::none_of(result.failures, has_failed) &&
             std::ranges::none_of(found.findings, is_its_fault);
    });
    const std::size_t untried = run.plan.trials.size() - result.tried.size();
    return fmt::format("{}Tried {}, of which {} passed: {}.\n{}",
                       result.interrupted
                           ? fmt::format("Interrupted, with {} left. ", count_of(untried, "trial"))
                           : "",
                       count_of(result.tried.size(), "spec"), passed, conclusion.counts(),
                       result.log_directory.empty()
                           ? ""
                           : fmt::format("The logs are in {}\n", printable(result.log_directory)));
  });
}

/// Runs the trials, and prints any Error line by line. Such an error may quote several lines of
/// Spack's output, which main() would print as one line.
int run_trials_or_advise(TrialOptions& options) try {
  return run_trials(options, true);
} catch (const Error& error) {
  std::string_view lead = "spacklint: ";
  const std::string text = trial::without_secrets(error.what(), options.spack.kept_variables);
  for (const std::string_view line : split(text, '\n')) {
    write_message(fmt::format("{}{}\n", std::exchange(lead, "  | "), printable(line)));
  }
  return kCouldNotRun;
}

void add_spack_command(Command& parent, bool build, const std::string& description) {
  const auto options = std::make_shared<TrialOptions>();
  options->build = build;
  Command command = parent.add_command(build ? "build" : "concretize", description);
  add_plan_options(command, *options);
  add_spack_options(command, *options);
  add_report_options(command, *options);
  add_baseline_options(command, *options);
  command.footer(kRunsRecipeCode);
  command.on_run([options] { return run_trials_or_advise(*options); });
}

}  // namespace

void add_trial_command(Command& program) {
  Command parent =
      program.add_command("trial", "Concretize or build with a real Spack; runs recipe code");
  parent.footer(kRunsRecipeCode);

  const auto options = std::make_shared<TrialOptions>();
  Command plan = parent.add_command("plan", "Print the specs worth trying; runs nothing");
  add_plan_options(plan, *options);
  add_settings_options(plan, *options);
  add_target_option(plan, *options);
  plan.choice("--output-format", {"full", "json"}, options->output_format,
              "Print the plan in this format (default: full)");
  plan.on_run([options] { return run_trials(*options, false); });

  add_spack_command(parent, false, "Have Spack concretize each spec");
  add_spack_command(parent, true, "Have Spack fetch, patch and install each spec");
}

}  // namespace spacklint
