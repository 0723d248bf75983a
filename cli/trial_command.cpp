#include <fmt/format.h>

#include <utility>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/reporting.h"
#include "cli/revisions.h"
#include "cli/trial_options.h"
#include "driver/account.h"
#include "lint/base/strings.h"
#include "lint/report/not_checked.h"
#include "lint/report/output.h"
#include "lint/source/path.h"
#include "trial/spack/environment.h"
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
                              .will_run = will_run,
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
    settings_ = files.settings_for({"trial", trial::trial_rules()}, account_);
    wanted.paths = files.paths;
    // A spec is looked up in the repositories around the working directory too.
    WorkspacePlan around{files.paths, files.repos, options.local_jobs(), settings_.spack_version,
                         settings_.selection.exclusion_test()};
    if (!wanted.specs.empty()) around.paths.emplace_back(".");
    plan_ = trial::make_plan(workspace_.emplace(disk_, std::move(around)), wanted, base());
    // Spack says why a recipe does not load, so that is for the trial to find.
    account_for_paths(*workspace_, {files.paths, base_ ? &base_->changed_paths : nullptr, false},
                      plan_.targets, account_);
  }

  const trial::Plan& plan() const { return plan_; }
  const Settings& settings() const { return settings_; }
  const trial::Base* base() const { return base_ ? &*base_ : nullptr; }

  /// What the paths hold that was not planned for.
  const std::vector<Finding>& account() const { return account_; }

 private:
  std::vector<Finding> account_;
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
  write_message(fmt::format("{}{}Planned {}.\n", account_as_lines(planned.account()),
                            trial::left_out_summary(plan), count_of(plan.trials.size(), "trial")));
  return std::ranges::count(planned.account(), Gap::Failure, &Finding::gap) > 0 ? kCouldNotRun
                                                                                : kNothingToReport;
}

/// A finding quotes what recipe code printed.
void hide_secrets(Finding& finding, const std::vector<std::string>& kept) {
  const auto hide = [&](std::string& text) {
    text = trial::without_secrets(std::move(text), kept);
  };
  hide(finding.message);
  hide(finding.help);
  for (Related& other : finding.related) hide(other.message);
  for (auto& [name, value] : finding.details) hide(value);
}

int run_trials(const TrialOptions& options) {
  const trial::CampaignOptions campaign = campaign_options(options);
  const PlannedTrials planned(options, true);
  const trial::Plan& plan = planned.plan();
  write_message(trial::left_out_summary(plan));
  trial::CampaignResult result = trial::run_campaign(plan.trials, campaign, planned.base());

  for (Finding& finding : result.findings) hide_secrets(finding, options.spack.kept_variables);
  apply_selection(planned.settings().selection, result.findings);
  finalize(result.findings);
  const std::size_t untried = plan.trials.size() - result.tried.size();
  std::vector<Finding> account = trial::left_out_notes(plan);
  // A change or a shard may rightly call for no trial, but a run on recipes alone does not.
  if (plan.trials.empty() && planned.base() == nullptr && options.shard == "1/1") {
    for (Finding& note : account) note = failed_to_check(note.package, note.location, note.message);
  }
  for (const trial::Trial& trial : plan.trials) {
    if (!contains(result.tried, trial.spec))
      account.push_back(
          failed_to_check(trial.package, Location::of_path(absolute_path(".")),
                          fmt::format("{} was not tried, as the run was interrupted", trial.spec)));
  }
  account.insert(account.end(), planned.account().begin(), planned.account().end());
  const Conclusion conclusion(std::move(result.findings), std::move(account), planned.settings());
  conclusion.print(result.tried, options);
  write_message(fmt::format(
      "{}Tried {}, of which {} passed: {}.\n",
      result.interrupted ? fmt::format("Interrupted, with {} left. ", count_of(untried, "trial"))
                         : "",
      count_of(result.tried.size(), "spec"), result.passed, conclusion.counts()));
  if (!result.log_directory.empty()) {
    write_message(fmt::format("The logs are in {}\n", printable(result.log_directory)));
  }
  write_message(conclusion.account());
  return result.interrupted ? kCouldNotRun : conclusion.status();
}

/// Errors here quote Spack over several lines, which main() would print as one.
int run_trials_or_advise(const TrialOptions& options) try {
  return run_trials(options);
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
