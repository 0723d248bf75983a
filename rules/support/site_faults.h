#pragma once

#include <string>

#include "rules/config_subject.h"

/// Words for what the solver finds under a configuration.
namespace spacklint {

/// Where a root is written.
Place place_of(const config::Root& root);

/// "x", or "x (and 2 other roots)".
std::string name_roots(const solve::SiteFaults::Fault& fault);

/// The step that says that a package may not be built and has no external; null if there is none.
const solve::Step* lack_of_external(const solve::Proof& proof);

/// Adds the steps to the finding as related places. It becomes a warning if the host, or an option
/// of Spack's, could lift one of them.
void add_proof(const SiteSubject& subject, Finding& finding, const solve::Proof& proof);

}  // namespace spacklint
