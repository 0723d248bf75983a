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
  write_message(
      changes.empty()
          ? "The recipes mean the same.\n"
          : fmt::format("Found {}. Worth a second look: {}.\n", count_of(changes.size(), "change"),
                        std::ranges::count(changes, true, &review::Change::needs_a_look)));
  return kNothingToReport;
}

}  // namespace

void add_diff_command(Command& program) {
  const auto options = std::make_shared<CommonOptions>();
  Command command = program.add_command("diff", "Say what a change does to recipes, in meaning");
  add_input_options(command, *options,
                    "Recipes or folders of them (default: .); or an old and a new recipe");
  add_change_options(command, *options);
  add_settings_options(command, *options);
  command.option("--spack-version", "RANGE", options->spack_version,
                 "The Spack for which the recipes are read");
  command.choice("--output-format", {"full", "json", "markdown"}, options->output_format,
                 "How to print (default: full)");
  command.footer("Exit status: 0, unless the job could not be done.");
  command.on_run([options] { return run_diff(*options); });
}

}  // namespace spacklint
