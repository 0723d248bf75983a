#pragma once

#include "fetchcheck/checksum/download.h"
#include "fetchcheck/evidence.h"

namespace spacklint::fetch {

/// Records and counts the sources that a command could not confirm.
class Failures {
 public:
  explicit Failures(Evidence& evidence) : evidence_(evidence) {}

  /// `cause` is the summary's few words for the setback.
  void add(std::string_view cause, Setback setback);
  /// For a download that ended without a match. Unless the file `is_needed`, only other bytes do
  /// harm.
  void add(const Source& source, const Download& download, bool is_needed = true);
  /// For a source that is of unknown kind, or has no valid digest.
  void add_unusable(const Source& source);
  /// For a source of which nothing can be said, since the network is down.
  void add_cut_off() { causes_.add("network down"); }
  /// `heading` is "not verified", say.
  void summarize(std::string_view outcome) const;

 private:
  Evidence& evidence_;
  Tally causes_;
  Tally mismatches_by_host_;
};

/// Runs `work`, and notes in `evidence` if it finds the network down.
void unless_network_is_down(Evidence& evidence, const std::function<void()>& work);

/// A copy says nothing of the original: probes the URLs of `copied`, which are among `sources`.
void probe_upstream(std::span<const Source> sources, const std::set<const Source*>& copied,
                    Network& network, Evidence& evidence);

}  // namespace spacklint::fetch
