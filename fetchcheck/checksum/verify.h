#pragma once

#include "fetchcheck/checksum/origins.h"
#include "fetchcheck/net/network.h"
#include "fetchcheck/run_report.h"
#include "fetchcheck/sources/journal.h"

namespace spacklint::fetch {

/// All of `spacklint checksum verify`: gives each selected source a verdict.
RunReport verify_checksums(std::span<const Source> sources, const OriginOptions& options,
                           Network& network, Journal& journal, unsigned jobs);

}  // namespace spacklint::fetch
