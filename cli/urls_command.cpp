#include "cli/commands.h"
#include "cli/fetch_run.h"
#include "driver/catalogue.h"
#include "fetchcheck/rules.h"
#include "fetchcheck/urls/url_check.h"

namespace spacklint {
namespace {

int run_urls(FetchOptions& options) {
  const std::chrono::seconds max_age = options.age_limit();
  FetchRun run(options, {"urls", rules_named(fetch::kDeadUrl.topic, "")}, "URLs");
  fetch::Journal journal = run.journal("urls", max_age);
  return run.run([&](const fetch::RecipeSet&, std::span<const fetch::Source> sources) {
    return fetch::check_urls(sources, run.network(), journal, run.reports(fetch::kHttpsAvailable));
  });
}

}  // namespace

void add_urls_command(Command& program) {
  const auto options = std::make_shared<FetchOptions>();
  Command command =
      program.add_command("urls", "Find dead and moved URLs, without downloading any source");
  add_fetch_options(command, *options);
  add_age_option(command, *options, "12h");
  add_fix_options(command, *options);
  command.on_run([options] { return run_urls(*options); });
}

}  // namespace spacklint
