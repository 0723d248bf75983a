#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lint/base/flat_map.h"
#include "lint/repo/index.h"

namespace spacklint::audit {

/// Computes, for each of some packages, a digest of all the facts that a solve for it could read:
/// those of every package that its directives name, of their providers, and so on. A cached verdict
/// stays valid while that digest is unchanged. Only summaries are read, so no recipe's facts are
/// decoded.
class GraphDigests {
 public:
  /// The strings in `roots` must outlive this object.
  GraphDigests(const Index& index, const std::vector<std::string>& roots, unsigned jobs);

  /// The names of the roots, and of every package and virtual that a solve for them could read.
  const std::vector<std::string_view>& names() const { return names_; }
  /// The digest of the package `name` and of everything below it. `name` must be one of `names()`.
  std::uint64_t below(std::string_view name) const { return below_[*numbers_.find(name) - 1]; }

 private:
  std::vector<std::string_view> names_;
  /// For each name, its index in `names_` plus one, so that 0 can mean a new name.
  NameTable<std::size_t> numbers_;
  std::vector<std::uint64_t> below_;
};

/// The digest of the facts that the solver reads about one package, without those of its
/// dependencies.
std::uint64_t digest_of_package(const Index& index, std::string_view name);

}  // namespace spacklint::audit
