#pragma once

#include "upstream/checks/inspection.h"
#include "upstream/metadata/need.h"

namespace spacklint::upstream {

/// Compares the versions of `package` that the recipe allows with those that upstream asks for.
void check_range(Inspection& inspection, const Configuration& configuration, const Need& need,
                 const std::string& package);

/// The `depends_on` line that asks for what upstream does.
std::string dependency_line(const Inspection& inspection, const Configuration& configuration,
                            const Need& need, std::string_view package);

/// The versions of `package`, the highest first, that the recipe's lines may allow.
std::vector<const VersionDirective*> allowed_versions(const Inspection& inspection,
                                                      const Configuration& configuration,
                                                      std::string_view package);

}  // namespace spacklint::upstream
