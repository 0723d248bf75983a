#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "lint/facts/condition.h"
#include "lint/repo/index.h"
#include "upstream/patch/apply.h"

namespace spacklint::upstream {

/// A patch that a recipe applies to its own sources, and not to a dependency's.
struct Patch {
  const PatchDirective* directive;
  PatchOptions options{};
  /// The parsed patch. Nothing if its text or its options are not known, or its format is not
  /// supported.
  std::optional<Diff> diff{};
  /// A hash that changes when the patch's text does. For a remote patch, it is a hash of the
  /// checksum.
  std::uint64_t hash = 0;
  /// Why there is no `diff`.
  std::string_view obstacle{};
};

/// The texts of remote patches, by the digest of their download.
using RemotePatches = std::map<std::string, std::string, std::less<>>;

/// The recipe's patches to its own sources, in the order in which Spack applies them.
std::vector<Patch> patches_of(const Recipe& recipe, const Index& index,
                              const RemotePatches& remote);

/// Whether the directive's condition may hold for the version in some configuration.
inline bool covers(const Directive& directive, const Version& version) {
  return versions_where(directive.when).contains(version);
}

}  // namespace spacklint::upstream
