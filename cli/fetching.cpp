#include "cli/fetching.h"

#include <fmt/format.h>

#include "cli/command_run.h"
#include "cli/quantities.h"
#include "fetchcheck/net/web_url.h"
#include "fetchcheck/sources/mirror.h"
#include "lint/base/error.h"
#include "lint/base/strings.h"

namespace spacklint {

fetch::NetworkOptions FetchOptions::network_options() const {
  fetch::NetworkOptions result = network;
  if (!timeout.empty()) result.timeout = parse_duration("--timeout", timeout, false);
  if (!retry_wait.empty()) result.backoff = parse_duration("--retry-wait", retry_wait, true);
  if (!max_time.empty()) result.max_time = parse_duration("--max-time", max_time, false);
  if (!max_size.empty()) result.max_size = parse_size("--max-size", max_size);
  if (result.user_agent.find_first_of("\r\n") != std::string::npos) {
    throw Error("--user-agent must be one line");
  }
  for (const std::string& host : result.skipped_hosts) {
    if (host.find_first_of("/*, ") == std::string::npos) continue;
    throw Error(fmt::format("--skip-host {}: give one name, such as example.org", host));
  }
  return result;
}

fetch::OriginOptions FetchOptions::origin_options() const {
  fetch::OriginOptions result = origins;
  if (result.mirror_only && result.mirrors.empty() && result.archive_folders.empty()) {
    throw Error("--mirror-only needs a --mirror or an --archives folder");
  }
  for (std::string& mirror : result.mirrors) mirror = fetch::mirror_root(mirror);
  return result;
}

std::chrono::seconds FetchOptions::age_limit() const {
  return std::chrono::floor<std::chrono::seconds>(parse_duration("--max-age", max_age, true));
}

fetch::Journal FetchOptions::journal(std::string_view name,
                                     std::optional<std::chrono::seconds> age) const {
  const std::string folder = cache_directory();
  return folder.empty() ? fetch::Journal() : fetch::Journal(folder, name, age);
}

int run_fetching(FetchOptions& options, const CommandRules& rules, std::string noun,
                 Gather gather) {
  if (options.staged && options.wants_fixes())
    throw Error("fixes are made in the work tree, so they do not go with --staged");
  const CommandRun command(options, rules);
  Progress progress = Progress::on_standard_error(std::move(noun));
  fetch::Network network(options.network_options(), progress);
  FetchRun run(command.files(), command.request(), network, std::move(gather));
  return command.run(run, [](const RunResult& result, const Conclusion& conclusion) {
    return fmt::format("{}Checked {}: {}.\n", result.summary,
                       count_of(result.packages.size(), "recipe"), conclusion.counts());
  });
}

void add_fetch_options(Command& command, FetchOptions& options) {
  add_input_options(command, options);
  add_report_options(command, options);
  add_change_options(command, options);
  add_network_options(command, options);
}

void add_survey_options(Command& command, fetch::SurveyOptions& options) {
  command.flag("--prereleases", options.takes_prereleases,
               "Count alpha, beta and candidate releases too");
  command.option("--index-url", "URL", options.python_index,
                 "Ask this Python package index in place of PyPI, as pip does");
  command.option("--cran-url", "URL", options.cran,
                 "Ask this mirror of R packages in place of CRAN");
  for (const std::string name : {"--index-url", "--cran-url"}) {
    command.check(name, [name](const std::string& url) {
      if (!fetch::WebUrl::parse(url))
        throw Error(fmt::format("{}: give an http or https URL", name));
    });
  }
}

void add_network_options(Command& command, FetchOptions& options) {
  fetch::NetworkOptions& network = options.network;
  command.flag("--allow-private", network.allow_private,
               "Let recipes' URLs reach loopback and private addresses");
  command.option("--skip-host", "HOST", network.skipped_hosts,
                 "Never contact this server, nor its subdomains; repeatable");
  command.option(
      "--connections", "N", network.connections,
      fmt::format("Send at most this many requests at once (default: {})", network.connections), 1);
  command.option("--connections-per-host", "N", network.connections_per_host,
                 fmt::format("Send at most this many requests at once to one server (default: {})",
                             network.connections_per_host),
                 1);
  command.option("--timeout", "TIME", options.timeout,
                 "Give up on a server that sends nothing for this long (default: 30s)");
  command.option("--retries", "N", network.retries,
                 fmt::format("Repeat a request this often after a failure that may be temporary, "
                             "such as HTTP 503 (default: {})",
                             network.retries));
  command.option("--retry-wait", "TIME", options.retry_wait,
                 "Wait this long before the first retry, and twice as long before each next one "
                 "(default: 1s)");
  command.option("--user-agent", "TEXT", network.user_agent,
                 "Send this User-Agent header (default: spacklint/VERSION)");
}

void add_age_option(Command& command, FetchOptions& options, const std::string& default_age) {
  options.max_age = default_age;
  command.option("--max-age", "TIME", options.max_age,
                 fmt::format("Reuse an earlier run's successful answer if it is at most this old, "
                             "such as 30m or 7d (default: {})",
                             default_age == "0" ? "0s, which always asks again" : default_age));
}

void add_download_options(Command& command, FetchOptions& options) {
  command.option("--mirror", "URL", options.origins.mirrors,
                 "Fetch from this Spack source mirror too, given as a URL or a folder; repeatable");
  command.flag("--mirror-only", options.origins.mirror_only,
               "Fetch from the mirrors only, and contact no upstream server");
  command.option("--archives", "DIR", options.origins.archive_folders,
                 "Look in this folder for sources that were downloaded by hand; repeatable");
  command.option("--max-time", "TIME", options.max_time,
                 "Give up on a download that takes longer than this (default: 1h)");
  command.option("--max-size", "SIZE", options.max_size,
                 "Give up on a download that is larger than this (default: 32G)");
}

}  // namespace spacklint
