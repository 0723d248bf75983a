#pragma once

#include <optional>
#include <string_view>

#include "cli/fetch_options.h"
#include "cli/revisions.h"
#include "driver/settings.h"
#include "fetchcheck/net/network.h"
#include "fetchcheck/run_report.h"
#include "fetchcheck/sources/inventory.h"
#include "fetchcheck/sources/journal.h"

namespace spacklint {

/// What `urls`, `checksum` and `source` have in common: the sources to work on, the network, and
/// reporting.
class FetchRun {
 public:
  /// Loads the recipes. `topic` is that of the command's rules, and `noun` what its progress
  /// counts. Throws Error.
  FetchRun(FetchOptions& options, std::string_view topic, std::string noun);

  fetch::RecipeSet recipes() const { return {workspace_, options_.repos, targets_}; }
  /// Those before the change; nothing without `--since` or `--staged`.
  std::optional<fetch::RecipeSet> recipes_before() const;
  std::span<const fetch::Source> sources() const { return inventory_.sources; }
  fetch::Network& network() { return network_; }
  bool reports(const RuleInfo& rule) const {
    return settings_.selection.enabled.contains(rule.name);
  }
  /// One that keeps nothing, under `--no-cache`.
  fetch::Journal journal(std::string_view name, std::optional<std::chrono::seconds> max_age) const;

  /// Drops the findings that settings and comments rule out, and finalises the others.
  void filter(std::vector<Finding>& findings) const;
  /// Prints the filtered findings and the summary, and returns the exit status.
  int finish(const fetch::RunReport& report) const;
  /// The same, after making or showing the fixes if the options ask for that.
  int finish_with_fixes(fetch::RunReport& report) const;
  /// The same, where standard output is for a diff.
  int finish_with_diff(const fetch::RunReport& report, std::string_view diff) const;

 private:
  void select_changed();
  int summarize(const fetch::RunReport& report, int status) const;

  const FetchOptions& options_;
  std::unique_ptr<Revisions> revisions_;
  Settings settings_;
  fetch::Progress progress_;
  fetch::Network network_;
  DiskTree disk_;
  Workspace workspace_;
  std::vector<RecipeRef> targets_;
  std::optional<Workspace> before_;
  std::vector<RecipeRef> former_targets_;
  fetch::Inventory inventory_;
};

}  // namespace spacklint
