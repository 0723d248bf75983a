#include <memory>

#include "cli/commands.h"
#include "cli/fetching.h"
#include "driver/outdated.h"

namespace spacklint {
namespace {

struct OutdatedOptions : FetchOptions {
  fetch::SurveyOptions survey;
};

int run_outdated(OutdatedOptions& options) {
  fetch::Journal journal = options.journal("releases", options.age_limit());
  return run_fetching(
      options, {"outdated", rules_of_topic("releases")}, "recipes",
      [&](const Errand& errand) { return find_outdated(errand, options.survey, journal); });
}

}  // namespace

void add_outdated_command(Command& program) {
  const auto options = std::make_shared<OutdatedOptions>();
  Command command = program.add_command("outdated", "List the upstream releases that recipes lack");
  add_fetch_options(command, *options);
  add_survey_options(command, options->survey);
  add_age_option(command, *options, "1h");
  add_baseline_options(command, *options);
  command.on_run([options] { return run_outdated(*options); });
}

}  // namespace spacklint
