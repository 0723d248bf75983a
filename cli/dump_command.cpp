#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/reporting.h"
#include "driver/account.h"
#include "lint/recipe/dump.h"
#include "lint/repo/workspace.h"
#include "lint/report/output.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

struct DumpOptions : CommonOptions {
  bool conditions = false;
};

int run_dump(const DumpOptions& options) {
  const DiskTree disk;
  Workspace workspace(disk, {options.paths_or_default(), options.repos, options.jobs});
  std::vector<RecipeRef> targets = workspace.find_targets(options.paths_or_default());
  std::erase_if(targets, [&](const RecipeRef& target) {
    return disk.kind(target.path) == FileKind::Missing;
  });
  std::vector<std::string> lines(targets.size());
  parallel_for(targets.size(), options.jobs, [&](std::size_t i) {
    lines[i] = dump_recipe(workspace.load(targets[i]), options.conditions);
  });
  int status = kNothingToReport;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    write_output(lines[i]);
    if (const auto& problem = workspace.load(targets[i]).problem) {
      write_message(printable(fmt::format("{}:{}: {}", relative_path(targets[i].path),
                                          problem->place.line(), problem->message)) +
                    "\n");
      status = kFindings;
    }
  }
  std::vector<Finding> account;
  for (const RecipeRef& target : targets)
    std::ranges::move(missing_import_notes(workspace.load(target)), std::back_inserter(account));
  merge_shared_causes(account);
  account_for_paths(workspace, {options.paths_or_default(), nullptr, false}, targets, account);
  write_message(account_as_lines(account));
  return std::ranges::count(account, Gap::Failure, &Finding::gap) > 0 ? kCouldNotRun : status;
}

}  // namespace

void add_dump_command(Command& program) {
  const auto options = std::make_shared<DumpOptions>();
  Command command = program.add_command(
      "dump", "Print the versions, variants and dependencies of each recipe, as JSON lines");
  add_input_options(command, *options);
  command.flag("--conditions", options->conditions,
               "Also list each dependency, conflict and variant with its condition");
  command.on_run([options] { return run_dump(*options); });
}

}  // namespace spacklint
