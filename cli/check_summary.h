#pragma once

#include <string>
#include <vector>

#include "cli/reporting.h"
#include "driver/check.h"

namespace spacklint {

/// What was checked, what was found, and what could not be seen. `found_repos` are those that were
/// taken from the user's Spack.
std::string summary_of(const CheckResult& result, const Conclusion& conclusion, bool only_new,
                       const std::vector<std::string>& found_repos);

/// The line of that which names them; empty if there are none.
std::string found_repositories_note(const std::vector<std::string>& found_repos);

}  // namespace spacklint
