#include "driver/check_config.h"

#include <fmt/format.h>

#include "driver/config_context.h"
#include "driver/fix_trials.h"
#include "lint/base/parallel.h"
#include "lint/source/path.h"
#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint {
namespace {

/// Whether one of `others` lies where `finding` or a step of its proof does, and so has its cause.
bool is_explained(const Finding& finding, const std::vector<Finding>& others) {
  return std::ranges::any_of(others, [&](const Finding& other) {
    const auto holds_it = [&](const Location& place) {
      return place.path == other.location.path && place.bytes.contains(other.location.bytes);
    };
    return holds_it(finding.location) ||
           std::ranges::any_of(finding.related, holds_it, &Related::location);
  });
}

class ConfigCheck {
 public:
  ConfigCheck(const FileTree& files, const config::Origin& origin, ConfigContexts::Context context,
              const Selection& selection)
      : files_(files), origin_(origin), context_(std::move(context)), selection_(selection) {}

  CheckResult run() const {
    const config::Configuration configuration = origin_.open(files_);
    CheckResult result{findings_in(files_, configuration, true)};
    for (const config::Configuration::Layer& layer : configuration.layers()) {
      result.configuration_files.push_back(configuration.name_of(layer.file->source));
      try_fixes(*layer.file, result.findings);
    }
    if (context_.catalog == nullptr) return result;
    result.coverage.lacks_builtin = !context_.catalog->index.is_complete();
    result.coverage.absent_repositories = {context_.absent.begin(), context_.absent.end()};
    if (!configuration.is_complete())
      result.coverage.partly_known = {result.configuration_files[0]};
    return result;
  }

 private:
  std::vector<Finding> findings_in(const FileTree& files,
                                   const config::Configuration& configuration, bool solves) const {
    ConfigSubject subject(files, configuration, context_.target,
                          context_.absent.empty() ? context_.catalog : nullptr);
    subject.suppression_state.selection = &selection_;
    const auto run = [&](auto is_due) {
      for (const Rule* rule : check_rules()) {
        if (rule->check_config == nullptr || !selection_.enabled.contains(rule->info.name) ||
            !is_due(*rule))
          continue;
        subject.begin_rule(rule->info);
        rule->check_config(subject);
      }
      return subject.take_findings();
    };
    std::vector<Finding> all = run(
        [](const Rule& rule) { return rule.info.topic == kConfigTopic && !rule.solves_config; });
    std::vector<Finding> solved =
        run([&](const Rule& rule) { return solves && rule.solves_config; });
    std::erase_if(solved, [&](const Finding& each) { return is_explained(each, all); });
    std::ranges::move(solved, std::back_inserter(all));
    subject.suppression_state.suppressions.filter(all);
    std::vector<Finding> last =
        run([](const Rule& rule) { return rule.info.topic == kSuppressionsTopic; });
    subject.suppression_state.suppressions.filter(last);
    std::ranges::move(last, std::back_inserter(all));
    return all;
  }

  void try_fixes(const config::ConfigFile& file, std::vector<Finding>& findings) const {
    // Quotes for a file that does not parse can only help, though they may show the next fault.
    if (file.document.problem()) return;
    const auto others = std::stable_partition(
        findings.begin(), findings.end(),
        [&](const Finding& each) { return !each.fix || each.location.path != file.source.path(); });
    std::vector<Finding> own(std::make_move_iterator(others),
                             std::make_move_iterator(findings.end()));
    withdraw_wrong_fixes(own, file.source.text(), [&](std::string text) {
      MemoryTree edited(&files_);
      edited.write(file.source.path(), std::move(text));
      const config::Configuration configuration = origin_.open(edited);
      std::vector<Finding> found = findings_in(edited, configuration, false);
      // A file that is refused hides some of its other faults.
      const auto refusals = std::ranges::count_if(found, [](const Finding& each) {
        return is_one_of(each.rule, {"invalid-yaml", "invalid-config"});
      });
      return TextVerdict{std::move(found), true, (1U << std::min<long>(refusals, 31)) - 1};
    });
    std::ranges::move(own, others);
  }

  const FileTree& files_;
  const config::Origin& origin_;
  ConfigContexts::Context context_;
  const Selection& selection_;
};

}  // namespace

config::FoundConfiguration find_configuration(Checker& checker) {
  const CheckPlan& plan = checker.plan();
  return {checker.workspace().files(), plan.paths,
          [&](const std::string& path) { return plan.selection.excludes(path); }};
}

CheckResult check_configuration(Checker& checker, const std::vector<config::Origin>& origins) {
  return check_configuration(checker.workspace(), checker.workspace().files(), checker.plan(),
                             origins);
}

CheckResult check_configuration(Workspace& workspace, const FileTree& files, const CheckPlan& plan,
                                const std::vector<config::Origin>& origins) {
  ConfigContexts contexts(
      workspace, [&](const std::string& path) { return plan.selection.excludes(path); },
      plan.uses_host);
  std::vector<ConfigCheck> checks;
  checks.reserve(origins.size());
  for (const config::Origin& origin : origins) {
    checks.emplace_back(files, origin,
                        config::describes_repositories(config::section_by_name(origin.paths[0]))
                            ? ConfigContexts::Context()
                            : contexts.context_of(origin.open(files), origin.boundary),
                        plan.selection);
  }
  std::vector<CheckResult> each(checks.size());
  parallel_for(checks.size(), plan.jobs, [&](std::size_t i) { each[i] = checks[i].run(); });
  CheckResult all;
  for (CheckResult& one : each) all.add(std::move(one));
  std::erase_if(all.findings, [&](const Finding& finding) {
    return plan.selection.excludes(finding.location.path) ||
           plan.selection.ignores(finding.rule, finding.location.path);
  });
  sort_unique(all.configuration_files);
  finalize(all.findings);
  return all;
}

}  // namespace spacklint
