#include "cli/commands.h"
#include "cli/fetching.h"
#include "fetchcheck/urls/url_check.h"
#include "rules/named_rules.h"

namespace spacklint {
namespace {

int run_urls(FetchOptions& options) {
  fetch::Journal journal = options.journal("urls", options.age_limit());
  return run_fetching(options, {"urls", rules_of_topic("urls")}, "URLs", [&](const Errand& errand) {
    return fetch::probe_urls(errand.recipes, errand.network, journal,
                             contains(errand.rules, &rules::https_available::rule));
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
  add_baseline_options(command, *options);
  command.on_run([options] { return run_urls(*options); });
}

}  // namespace spacklint
