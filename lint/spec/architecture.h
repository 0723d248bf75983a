#pragma once

#include <bitset>
#include <optional>
#include <string_view>
#include <vector>

namespace spacklint {

/// A set of microarchitectures, by their index in `target_names()`.
using TargetSet = std::bitset<192>;

/// Every microarchitecture that Spack knows.
const std::vector<std::string_view>& target_names();

/// The microarchitectures that a `target=` value such as `x86_64_v3:` or `:haswell,aarch64`
/// matches. Returns nothing if the value has a name that is not known.
std::optional<TargetSet> targets_in(std::string_view constraint);

const TargetSet& every_target();
/// `targets`, together with every microarchitecture that descends from one of them.
TargetSet with_descendants(const TargetSet& targets);

/// The platforms of Spack 1.x.
const std::vector<std::string_view>& platform_names();

}  // namespace spacklint
