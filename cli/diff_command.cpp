#include <memory>

#include "cli/command_run.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "driver/describe_change.h"

namespace spacklint {
namespace {

int run_diff(CommonOptions& options) {
  const bool is_of_a_change = options.staged || !options.since.empty();
  if (!is_of_a_change && options.paths.size() != 2)
    throw Error("say what to compare: pass --since REF or --staged, or name two recipes");
  options.extend_select.emplace_back("graph");
  const CommandRun command(options, {"diff", rules_of_topic("graph")}, "", true);
  const CheckRequest& request = command.request();
  const std::vector<review::Change> changes =
      is_of_a_change ? describe_change(*request.change, request.plan)
                     : describe_difference(command.files(), request.plan);
  const std::string& format = options.output_format;
  write_output(format == "json"       ? review::as_json(changes)
               : format == "markdown" ? review::as_markdown(changes)
                                      : review::as_text(changes));
  const auto doubtful = std::ranges::count(changes, true, &review::Change::needs_a_look);
  write_message(changes.empty() ? "The recipes mean the same.\n"
                                : fmt::format("Found {}, of which {} {} worth a second look.\n",
                                              count_of(changes.size(), "change"),
                                              doubtful == 0 ? "none" : std::to_string(doubtful),
                                              doubtful > 1 ? "are" : "is"));
  return kNothingToReport;
}

}  // namespace

void add_diff_command(Command& program) {
  const auto options = std::make_shared<CommonOptions>();
  Command command = program.add_command(
      "diff", "List the versions, variants and dependencies that a change alters");
  add_input_options(command, *options,
                    "Recipes or folders of them (default: .); or an old and a new recipe");
  add_change_options(command, *options, "Describe");
  add_settings_options(command, *options);
  add_target_option(command, *options);
  command.choice("--output-format", {"full", "json", "markdown"}, options->output_format,
                 "Print the changes in this format (default: full)");
  command.footer("The exit status is 0, or 2 if the recipes could not be compared.");
  command.on_run([options] { return run_diff(*options); });
}

}  // namespace spacklint
