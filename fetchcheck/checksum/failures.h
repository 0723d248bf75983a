#pragma once

#include "fetchcheck/checksum/download.h"
#include "fetchcheck/run_report.h"

namespace spacklint::fetch {

constexpr std::string_view kNetworkDown = "network down";

/// Reports and counts the sources that `verify` and `migrate` could not confirm.
class Failures {
 public:
  explicit Failures(RunReport& report) : report_(report) {}

  /// For a download that ended without a match.
  void add(const Source& source, const Download& download);
  /// For a source that was not fetched. `cause` is the summary's few words for `reason`.
  Finding& add_unverified(const Source& source, std::string_view cause, std::string_view reason);
  /// For a source that is of unknown kind, or has no valid digest.
  void add_unusable(const Source& source);
  /// For a failure that the caller reports itself.
  void count(std::string_view cause) { causes_.add(cause); }

  /// `heading` is "not verified", say.
  void summarize(std::string_view heading) const;

 private:
  void add_mismatch(const Source& source, const Attempt& attempt);
  void add_unfetched(const Source& source, const Download& download);

  RunReport& report_;
  Tally causes_;
  Tally mismatches_by_host_;
};

/// Adds the `html-instead-of-archive` finding for a page that an origin sent.
Finding& report_web_page(const Source& source, const Attempt& attempt, RunReport& report);

/// Runs `work`, and notes in `report` if it finds the network down.
void unless_network_is_down(RunReport& report, const std::function<void()>& work);

/// A copy says nothing of the original: probes the URLs of `copied`, which are among `sources`, and
/// reports the dead ones.
void report_dead_upstream(std::span<const Source> sources, const std::set<const Source*>& copied,
                          Network& network, RunReport& report);

}  // namespace spacklint::fetch
