#pragma once

#include "upstream/inspection/needs.h"

/// The versions that the sources ask for, beside those that the recipe allows.
namespace spacklint::upstream {

/// The declared versions of a package that are releases in upstream's numbering, the highest first.
std::vector<std::pair<const VersionDirective*, Release>> releases_of(const PackageFacts& package,
                                                                     Numbering numbering);

/// Projects build their wheels against one release of a module, the oldest or NumPy 2, so that they
/// run with many. Spack builds against the one that it runs with, and pip does not object.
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
  /// What the answers depend on, unless a conflict or a requirement names the package.
  std::optional<std::vector<std::pair<const Spec*, Truth>>> basis() const;

 private:
  Configuration configuration_;
  /// The specs that ask for the package, each with whether it applies.
  std::vector<std::pair<const Spec*, Truth>> requests_;
  std::vector<const ConflictDirective*> conflicts_;
  std::vector<const RequirementDirective*> requirements_;
};

struct RangeVerdict {
  /// From the worst to the mildest.
  enum class Kind : std::uint8_t {
    /// The recipe pins the version that upstream gives as its floor.
    PinsTheFloor,
    AllowsNoneThatFits,
    /// Upstream refuses a declared version. For a tool that is often external, the version is
    /// instead one that systems still have, or the one that the recipe states as its floor.
    AllowsARefusedOne,
    /// Upstream refuses only versions that are none of those.
    LacksTheFloor,
    /// The line has a cap that upstream has not.
    KeepsACap,
  };

  Kind kind;
  Configuration configuration;
  const Need* need;
  std::string package;
  /// Null if the package is only below another.
  const DependencyDirective* line;
  /// A version or a range that shows the fault.
  std::string example;

  Want want() const { return {configuration, *need, package}; }
};

/// For each dependency, the worst way in which the recipe allows too much, and any cap too many.
std::vector<RangeVerdict> compare_ranges(const Inspection& inspection);

}  // namespace spacklint::upstream
