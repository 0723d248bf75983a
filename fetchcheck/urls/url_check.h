#pragma once

#include <cstdint>
#include <span>

#include "fetchcheck/run_report.h"
#include "fetchcheck/urls/prober.h"

namespace spacklint::fetch {

enum class UrlVerdict : std::uint8_t { NotChecked, Alive, Dead, Inconclusive };

/// What the network said of a source's links.
struct CheckedSource {
  const Source* source = nullptr;
  UrlVerdict verdict = UrlVerdict::NotChecked;
  /// One for each link up to the first that is alive.
  std::vector<Response> responses;
  /// The answer for the https form of the living link, if it is as good.
  std::optional<Response> over_https;

  /// Only for a source that is alive.
  const Link& living_link() const { return source->links[responses.size() - 1]; }
};

/// Probes the links of the selected sources in order, until one of each is alive, and if
/// `try_https` the https form of those too. One result for each source. Throws NetworkDown.
std::vector<CheckedSource> probe_sources(std::span<const Source> sources, Network& network,
                                         Prober& prober, bool try_https);

/// Adds the `dead-url` findings.
void report_dead(std::span<const CheckedSource> checked, RunReport& report);

/// All of `spacklint urls`. Throws NetworkDown.
RunReport check_urls(std::span<const Source> sources, Network& network, Journal& journal,
                     bool try_https);

}  // namespace spacklint::fetch
