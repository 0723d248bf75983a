#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "lint/facts/condition.h"
#include "lint/repo/index.h"
#include "upstream/patch/apply.h"

namespace spacklint::upstream {

/// One of a recipe's patches to its own sources.
struct Patch {
  const PatchDirective* directive;
  PatchOptions options{};
  /// Nothing if its text or its options are not known.
  std::optional<Diff> diff{};
  /// Tells its text from another's.
  std::uint64_t hash = 0;
  /// Why there is no `diff`.
  std::string_view obstacle{};
};

/// The texts of remote patches, by the digest of their download.
using RemotePatches = std::map<std::string, std::string, std::less<>>;

/// In the order in which Spack applies them.
std::vector<Patch> patches_of(const Recipe& recipe, const Index& index,
                              const RemotePatches& remote);

/// Whether the directive's condition may hold for the version in some configuration.
inline bool covers(const Directive& directive, const Version& version) {
  return versions_where(directive.when).contains(version);
}

}  // namespace spacklint::upstream
