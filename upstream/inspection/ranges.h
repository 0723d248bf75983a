#pragma once

#include "upstream/inspection/needs.h"

/// The functions here compare the versions that the sources ask for with those that the recipe
/// allows.
namespace spacklint::upstream {

/// The declared versions of a package that are releases in upstream's numbering, the highest first.
std::vector<std::pair<const VersionDirective*, Release>> releases_of(const PackageFacts& package,
                                                                     Numbering numbering);

/// Whether a build-time bound exists only for upstream's wheels, and so can be ignored. Projects
/// build wheels against one release of a module, the oldest or NumPy 2, so that they run with many.
/// Spack builds against the release that it runs with, and pip does not object.
bool is_only_for_wheels(const Want& want);

/// Whether the package is a tool that sites often take from their system.
bool is_often_external(std::string_view package);

/// Which versions of one dependency the recipe's lines, conflicts and requirements allow.
class Allowance {
 public:
  /// `package` has to outlive this object.
  Allowance(const Inspection& inspection, const Configuration& configuration,
            std::string_view package);

  Truth allows(const Version& version);
  /// The dependency specs that alone decide the answers of `allows`, for use as a cache key.
  /// Nothing if a conflict or a requirement also names the package.
  std::optional<std::vector<std::pair<const Spec*, Truth>>> basis() const;

 private:
  Configuration configuration_;
  /// The specs that ask for the package, each with whether it applies.
  std::vector<std::pair<const Spec*, Truth>> requests_;
  std::vector<const ConflictDirective*> conflicts_;
  std::vector<const RequirementDirective*> requirements_;
};

struct RangeVerdict {
  /// The ways in which a recipe's range can differ from upstream's, from the worst to the mildest.
  enum class Kind : std::uint8_t {
    /// The recipe pins the dependency to the version that upstream gives as its lower bound.
    PinsTheFloor,
    AllowsNoneThatFits,
    /// The recipe allows a declared version that upstream refuses. For a tool that is often
    /// external, the version may instead be one that systems still have, or the recipe's own lower
    /// bound.
    AllowsARefusedOne,
    /// The recipe lacks upstream's lower bound, but the versions that this lets in are neither
    /// declared nor still in use.
    LacksTheFloor,
    /// The recipe's line has an upper bound that upstream does not have.
    KeepsACap,
  };

  Kind kind;
  Configuration configuration;
  const Need* need;
  std::string package;
  /// The recipe's dependency on the package; null if the package is only an indirect dependency.
  const DependencyDirective* line;
  /// A version or a range that shows the fault.
  std::string example;

  Want want() const { return {configuration, *need, package}; }
};

/// Returns, for each dependency, the worst way in which the recipe allows versions that upstream
/// refuses, and any upper bound that upstream does not have.
std::vector<RangeVerdict> compare_ranges(const Inspection& inspection);

}  // namespace spacklint::upstream
