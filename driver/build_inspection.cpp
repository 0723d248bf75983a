#include "driver/build_inspection.h"

#include <filesystem>

#include "driver/prefix_run.h"
#include "installed/install_tree.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

void read_compiler_calls(const std::string& path, installed::Installation& installation) try {
  // Spack's compiler wrappers create the log at their first call, so no log means no calls.
  const bool has_calls = DiskTree().kind(path) != FileKind::Missing;
  installation.compiled = installed::compiled_languages(
      has_calls ? read_regular_file(path, limits::kBuildLogBytes) : "",
      read_regular_file(installation.prefix + "/.spack/spack-build-env.txt",
                        limits::kSourceFileBytes));
} catch (const ReadError& error) {
  if (installation.has_build_system("bundle")) return;
  installation.notes.push_back(
      not_checked(installation.package().name, Location::of_path(path),
                  fmt::format("which languages {} compiles was not checked: {}",
                              installation.package().label(), error.what())));
}

std::vector<Finding> findings_of(const trial::Trial& trial, const trial::TrialVerdict& verdict,
                                 const Rules& rules) try {
  std::vector<Finding> findings;
  const std::string prefix = installed::find_prefixes({verdict.prefix}, findings).front();
  const ConcreteGraph graph = installed::read_installed_spec(prefix);
  // Each build installs new files, so each gets a new library search with an empty cache.
  const installed::LibrarySearch search;
  installed::Installation installation(
      prefix, {graph, trial.index->recipe(graph.nodes.front().name), *trial.index}, search);
  read_compiler_calls(verdict.calls, installation);
  return judge_installation(installation, rules);
} catch (const Error& error) {
  return {unread_prefix(verdict.prefix, error)};
}

}  // namespace

std::optional<Severity> BuildInspection::inspect(const trial::Trial& trial,
                                                 const trial::TrialVerdict& verdict,
                                                 const std::string& kept, bool is_at_base) {
  std::error_code ignored;
  const std::string prefix = std::filesystem::canonical(verdict.prefix, ignored);
  const auto move = [&](Location& location) {
    if (!prefix.empty() && is_within(location.path, prefix))
      location.path.replace(0, prefix.size(), kept);
  };
  std::optional<Severity> worst;
  for (Finding& finding : findings_of(trial, verdict, rules_)) {
    worst = std::max(worst, std::optional(finding.severity));
    move(finding.location);
    for (Related& other : finding.related) move(other.location);
    finding.details.emplace_back("spec", trial.spec);
    if (!is_at_base) {
      findings_.push_back(std::move(finding));
    } else if (!is_not_checked(finding)) {
      known_at_base_.insert(identity_key(finding));
    }
  }
  return worst;
}

std::vector<Finding> BuildInspection::new_findings() const {
  std::vector<Finding> findings = findings_;
  std::erase_if(findings,
                [&](const Finding& each) { return known_at_base_.contains(identity_key(each)); });
  merge_installations(findings);
  return findings;
}

}  // namespace spacklint
