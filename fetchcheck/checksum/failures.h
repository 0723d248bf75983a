#pragma once

#include "fetchcheck/checksum/download.h"
#include "fetchcheck/evidence.h"

namespace spacklint::fetch {

/// Records and counts the sources that a command could not confirm.
class Failures {
 public:
  explicit Failures(Evidence& evidence) : evidence_(evidence) {}

  /// Records a setback. `cause` is the few words under which the summary counts it.
  void add(std::string_view cause, Setback setback);
  /// Records a download that ended without a match. If `is_needed` is false, only a checksum
  /// mismatch counts against the run.
  void add(const Source& source, const Download& download, bool is_needed = true);
  /// Records a source that is of unknown kind, or has no valid digest.
  void add_unusable(const Source& source);
  /// Counts a source that could not be checked because the network is down.
  void add_cut_off() { causes_.add("network down"); }
  /// Adds the counts of failures to the summary. `outcome` ends their heading, as "not verified"
  /// does.
  void summarize(std::string_view outcome) const;

 private:
  Evidence& evidence_;
  Tally causes_;
  Tally mismatches_by_host_;
};

/// Runs `work`, and notes in `evidence` if it finds the network down.
void unless_network_is_down(Evidence& evidence, const std::function<void()>& work);

/// Probes the upstream URLs of the `copied` sources, whose files came from a mirror or a local
/// archive, since a copy does not show that the URL is alive. They must be among `sources`.
void probe_upstream(std::span<const Source> sources, const std::set<const Source*>& copied,
                    Network& network, Evidence& evidence);

}  // namespace spacklint::fetch
