#pragma once

#include <string>
#include <vector>

#include "lint/audit/fault.h"

namespace spacklint::audit {

/// The result of solving for the versions and variant values of many packages.
struct Audit {
  std::vector<Fault> faults;
  /// How many claims (packages, versions and variant values) were checked.
  std::size_t claims = 0;
  /// How many of the checked claims the solver left undecided.
  std::size_t undecided = 0;
};

/// Checks that each named package can be concretized, as a whole and with each of its versions and
/// variant values.
Audit audit_packages(const solve::Catalog& catalog, const std::vector<std::string>& names,
                     unsigned jobs);

/// Whether a change may make the packages `names` harder to concretize. If it returns false,
/// `after` certainly allows every graph of them that `before` allows.
bool may_be_worse(const solve::Catalog& before, const solve::Catalog& after,
                  const std::vector<std::string>& names);

/// Finds the faults that a change introduces for the packages `names`, and reports them at the
/// changed lines. `touched` are the packages whose own files changed. They are searched for the
/// former name of a renamed package.
Audit audit_change(const solve::Catalog& before, const solve::Catalog& after,
                   const std::vector<std::string>& names, std::vector<std::string> touched,
                   unsigned jobs);

}  // namespace spacklint::audit
