#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/fetch_options.h"
#include "cli/reporting.h"
#include "cli/revisions.h"
#include "driver/account.h"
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
  /// The command's own work, on some recipes and their sources.
  using Judge =
      std::function<fetch::RunReport(const fetch::RecipeSet&, std::span<const fetch::Source>)>;

  /// Loads the recipes. `noun` is what the command's progress counts. Throws Error.
  FetchRun(FetchOptions& options, const CommandRules& rules, std::string noun);

  /// Those before the change; nothing without `--since` or `--staged`.
  std::optional<fetch::RecipeSet> recipes_before() const;

  fetch::Network& network() { return network_; }
  bool reports(const RuleInfo& rule) const {
    return settings_.selection.enabled.contains(rule.name);
  }

  /// One that keeps nothing, under `--no-cache`.
  fetch::Journal journal(std::string_view name, std::optional<std::chrono::seconds> max_age) const;

  /// Judges the recipes, makes or shows the fixes if the options ask for that, prints the findings
  /// and the summary, and returns the exit status. After fixes, the recipes are judged again.
  int run(const Judge& judge);

 private:
  /// The sources to work on among those of `targets`.
  fetch::Inventory inventory_of(const Workspace& workspace,
                                const std::vector<RecipeRef>& targets) const;

  /// What `judge` finds, less what the settings and comments rule out.
  fetch::RunReport judged(const Judge& judge, const fetch::RecipeSet& recipes,
                          const fetch::Inventory& inventory) const;

  /// Has `fixer` make every fix, and returns the findings that are left after them.
  std::vector<Finding> fix(const Judge& judge, Fixer& fixer,
                           const std::vector<Finding>& findings) const;

  int finish(fetch::RunReport report);

  const FetchOptions& options_;
  std::vector<std::string> found_repos_;
  std::unique_ptr<Revisions> revisions_;
  std::vector<Finding> account_;
  Settings settings_;
  Assignment assignment_;
  fetch::Progress progress_;
  fetch::Network network_;
  DiskTree disk_;
  Workspace workspace_;
  std::vector<RecipeRef> targets_;
  std::optional<Workspace> before_;
  std::vector<RecipeRef> former_targets_;
  fetch::Inventory former_inventory_;
  fetch::Inventory inventory_;
};

}  // namespace spacklint
