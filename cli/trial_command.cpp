#include <fmt/format.h>

#include <utility>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/reporting.h"
#include "cli/revisions.h"
#include "cli/trial_options.h"
#include "lint/base/strings.h"
#include "lint/report/output.h"
#include "trial/verdict/rules.h"

namespace spacklint {
namespace {

constexpr const char* kRunsRecipeCode =
    "Trials run recipe code, which can do whatever you can. Try others' changes only in a CI job "
    "without secrets.";

/// A plan, and all that it points into.
class PlannedTrials {
 public:
  PlannedTrials(const TrialOptions& options, bool will_run) {
    trial::PlanOptions wanted{.exhaustive = options.exhaustive,
                              .dependents = options.dependents,
                              .tries_doomed = will_run,
                              .max_trials = options.max_trials,
                              .host = options.host,
                              .shard = trial::Shard::parse(options.shard)};
    CommonOptions files = options;
    files.paths.clear();
    for (const std::string& argument : options.paths_or_default()) {
      (trial::is_path_argument(argument) ? files.paths : wanted.specs).push_back(argument);
    }
    revisions_ = Revisions::open(files);
    if (revisions_) base_ = {&revisions_->change.before(), revisions_->change.paths()};
    settings_ = files.settings();
    keep_trial_rules_on();
    wanted.paths = files.paths;
    wanted.lookup_repositories = files.repos;
    wanted.is_excluded = [&](const std::string& path) {
      return settings_.selection.excludes(path);
    };
    plan_ = trial::make_plan(workspace_.emplace(disk_, files.repos, options.local_jobs()), wanted,
                             base());
  }

  const trial::Plan& plan() const { return plan_; }
  const Settings& settings() const { return settings_; }
  const trial::Base* base() const { return base_ ? &*base_ : nullptr; }

 private:
  /// A `select` that was written for `check` must not turn every failed trial into a pass.
  void keep_trial_rules_on() {
    Selection::Names names;
    for (const RuleInfo* rule : trial::trial_rules()) {
      if (settings_.selection.enabled.contains(rule->name)) return;
      names.emplace(rule->name);
    }
    settings_.selection.enabled.merge(names);
  }

  DiskTree disk_;
  std::optional<Workspace> workspace_;
  Settings settings_;
  std::unique_ptr<Revisions> revisions_;
  std::optional<trial::Base> base_;
  trial::Plan plan_;
};

int print_plan(const TrialOptions& options) {
  const PlannedTrials planned(options, false);
  const trial::Plan& plan = planned.plan();
  write_output(options.output_format == "json" ? trial::plan_as_json(plan)
                                               : trial::plan_as_text(plan));
  write_message(fmt::format("{}Planned {}.\n", trial::left_out_summary(plan),
                            count_of(plan.trials.size(), "trial")));
  return kNothingToReport;
}

int run_trials(const TrialOptions& options) {
  const trial::CampaignOptions campaign = campaign_options(options);
  const PlannedTrials planned(options, true);
  const trial::Plan& plan = planned.plan();
  write_message(trial::left_out_summary(plan));
  trial::CampaignResult result = trial::run_campaign(plan.trials, campaign, planned.base());

  std::erase_if(result.findings, [&](const Finding& finding) {
    return !planned.settings().selection.runs(finding.rule, finding.location.path);
  });
  planned.settings().selection.grade(result.findings);
  finalize(result.findings);
  const int status = print_findings(result.findings, result.tried, options, planned.settings());
  const std::size_t untried = plan.trials.size() - result.tried.size();
  write_message(fmt::format(
      "{}Tried {}, of which {} passed: {}.\n",
      result.interrupted ? fmt::format("Interrupted, with {} left. ", count_of(untried, "trial"))
                         : "",
      count_of(result.tried.size(), "spec"), result.passed, count_findings(result.findings)));
  if (!result.log_directory.empty()) {
    write_message(fmt::format("The logs are in {}\n", printable(result.log_directory)));
  }
  return result.interrupted ? kCouldNotRun : status;
}

/// Errors here quote Spack over several lines, which main() would print as one.
int run_trials_or_advise(const TrialOptions& options) try {
  return run_trials(options);
} catch (const Error& error) {
  std::string_view lead = "spacklint: ";
  for (const std::string_view line : split(error.what(), '\n')) {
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
  command.footer(kRunsRecipeCode);
  command.on_run([options] {
    options->take_repos_from_settings();
    return run_trials_or_advise(*options);
  });
}

}  // namespace

void add_trial_command(Command& program) {
  Command parent =
      program.add_command("trial", "Concretize or build with a real Spack; runs recipe code");
  parent.footer(kRunsRecipeCode);

  const auto options = std::make_shared<TrialOptions>();
  Command plan = parent.add_command("plan", "Print the specs worth trying; runs nothing");
  add_plan_options(plan, *options);
  plan.option("--config", "FILE", options->config, "Use these settings instead of the checkout's");
  plan.flag("--isolated", options->isolated, "Use no settings");
  plan.exclusive("--config", "--isolated");
  plan.choice("--output-format", {"full", "json"}, options->output_format,
              "How to print the plan (default: full)");
  plan.on_run([options] {
    options->take_repos_from_settings();
    return print_plan(*options);
  });

  add_spack_command(parent, false, "Have Spack concretize each spec");
  add_spack_command(parent, true, "Have Spack fetch, patch and install each spec");
}

}  // namespace spacklint
