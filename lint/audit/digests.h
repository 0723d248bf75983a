#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lint/base/flat_map.h"
#include "lint/repo/index.h"

namespace spacklint::audit {

/// For some packages, a digest of all the facts that a solve for each could read: those of every
/// package that its directives name, of the providers of those, and so on. A verdict holds while
/// that digest does. It is made from summaries alone, so no recipe's facts are decoded for it.
class GraphDigests {
 public:
  /// `roots` must outlive it.
  GraphDigests(const Index& index, const std::vector<std::string>& roots, unsigned jobs);

  /// The roots, and all that a solve for them could read.
  const std::vector<std::string_view>& names() const { return names_; }
  /// `name` must be among those.
  std::uint64_t below(std::string_view name) const { return below_[*numbers_.find(name) - 1]; }

 private:
  std::vector<std::string_view> names_;
  /// One more than the place in `names_`.
  NameTable<std::size_t> numbers_;
  std::vector<std::uint64_t> below_;
};

/// The digest of what the solver sees of one name.
std::uint64_t digest_of_package(const Index& index, std::string_view name);

}  // namespace spacklint::audit
