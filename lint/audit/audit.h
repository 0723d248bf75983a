#pragma once

#include <string>
#include <vector>

#include "lint/audit/fault.h"

namespace spacklint::audit {

/// What solving for many packages found.
struct Audit {
  std::vector<Fault> faults;
  /// How many packages, versions and variant values were asked about, and got no answer.
  std::size_t claims = 0;
  std::size_t undecided = 0;
};

/// Solves for every claim of the packages with these names.
Audit audit_packages(const solve::Catalog& catalog, const std::vector<std::string>& names,
                     unsigned jobs);

/// False is a proof that each graph of the packages `names` that `before` allows is allowed by
/// `after`.
bool may_be_worse(const solve::Catalog& before, const solve::Catalog& after,
                  const std::vector<std::string>& names);

/// Finds what a change makes worse for the packages `names`, and points at its lines. `touched` are
/// the packages whose own files changed, among which a renamed one finds its former name.
Audit audit_change(const solve::Catalog& before, const solve::Catalog& after,
                   const std::vector<std::string>& names, std::vector<std::string> touched,
                   unsigned jobs);

}  // namespace spacklint::audit
