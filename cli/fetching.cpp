#include "cli/fetching.h"

#include <fmt/format.h>

#include <charconv>
#include <map>

#include "cli/command_run.h"
#include "fetchcheck/net/web_url.h"
#include "fetchcheck/sources/mirror.h"
#include "lint/base/error.h"
#include "lint/base/strings.h"

namespace spacklint {
namespace {

using UnitTable = std::map<std::string, std::uint64_t>;

/// A whole number and one of `units`, as a count of the smallest.
std::optional<std::uint64_t> parse_quantity(std::string_view text, const UnitTable& units) {
  constexpr std::uint64_t kLargest = std::uint64_t{1} << 60;
  std::uint64_t number = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
  const auto unit = units.find(to_lower(trim({rest, text.end()})));
  if (error != std::errc() || unit == units.end() || number > kLargest / unit->second) return {};
  return number * unit->second;
}

fetch::milliseconds parse_duration(std::string_view option, std::string_view text, bool or_zero) {
  constexpr std::uint64_t kDay = 86'400'000;
  const auto count = parse_quantity(
      text, {{"ms", 1}, {"", 1000}, {"s", 1000}, {"m", 60'000}, {"h", 3'600'000}, {"d", kDay}});
  if (!count || *count > 3650 * kDay || (*count == 0 && !or_zero)) {
    throw Error(fmt::format("{} {}: give a time such as 500ms, 30s, 10m, 12h or 7d", option, text));
  }
  return fetch::milliseconds(*count);
}

std::uint64_t parse_size(std::string_view option, std::string_view text) {
  UnitTable units = {{"", 1}};
  std::uint64_t bytes = 1;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    units[prefix] = units[prefix + "b"] = units[prefix + "ib"] = bytes <<= 10;
  }
  const auto size = parse_quantity(text, units);
  if (!size) throw Error(fmt::format("{} {}: give a size such as 500M or 2G", option, text));
  return *size;
}

}  // namespace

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
  fetch::Progress progress = fetch::Progress::on_standard_error(std::move(noun));
  fetch::Network network(options.network_options(), progress);
  FetchRun run(command.files(), command.request(), network, std::move(gather));
  return command.run(run, [](const RunResult& result, const Conclusion& conclusion) {
    return fmt::format("{}Read {}: {}.\n", result.summary,
                       count_of(result.targets.size(), "recipe"), conclusion.counts());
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
                 "The Python index to ask in place of PyPI, as for pip");
  command.option("--cran-url", "URL", options.cran, "The mirror to ask in place of CRAN");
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
                 "Never contact this host or those below it; repeatable");
  command.option("--connections", "N", network.connections,
                 fmt::format("Requests at once (default: {})", network.connections), 1);
  command.option(
      "--connections-per-host", "N", network.connections_per_host,
      fmt::format("Requests at once to one host (default: {})", network.connections_per_host), 1);
  command.option("--timeout", "TIME", options.timeout,
                 "How long a server may be silent (default: 30s)");
  command.option(
      "--retries", "N", network.retries,
      fmt::format("Further tries after a passing failure (default: {})", network.retries));
  command.option("--retry-wait", "TIME", options.retry_wait,
                 "The wait before the first retry; it then doubles (default: 1s)");
  command.option("--user-agent", "TEXT", network.user_agent,
                 "How to sign requests (default: spacklint/VERSION)");
}

void add_age_option(Command& command, FetchOptions& options, const std::string& default_age) {
  options.max_age = default_age;
  command.option("--max-age", "TIME", options.max_age,
                 fmt::format("Reuse good results up to this age (default: {})", default_age));
}

void add_download_options(Command& command, FetchOptions& options) {
  command.option("--mirror", "URL", options.origins.mirrors,
                 "A Spack source mirror, or its folder; repeatable");
  command.flag("--mirror-only", options.origins.mirror_only, "Contact nothing but the mirrors");
  command.option("--archives", "DIR", options.origins.archive_folders,
                 "A folder of files that were downloaded by hand; repeatable");
  command.option("--max-time", "TIME", options.max_time,
                 "How long one download may take (default: 1h)");
  command.option("--max-size", "SIZE", options.max_size,
                 "How large one download may be (default: 32G)");
}

}  // namespace spacklint
