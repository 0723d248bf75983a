#pragma once

#include <string>

#include "rules/config_subject.h"

/// Helpers for reporting the faults that the solver finds in a site's configuration.
namespace spacklint {

/// Where a root is written.
Place place_of(const config::Root& root);

/// Names the root specs that the fault affects, as in "x" or "x (and 2 other roots)".
std::string name_roots(const solve::SiteFaults::Fault& fault);

/// The step that says that a package may not be built and has no external; null if there is none.
const solve::Step* lack_of_external(const solve::Proof& proof);

/// Adds the proof's steps to the finding as related places. The finding becomes a warning if a step
/// might not hold on the user's machine, because of an unread scope, an installed compiler or an
/// option of Spack's.
void add_proof(const SiteSubject& subject, Finding& finding, const solve::Proof& proof);

}  // namespace spacklint
