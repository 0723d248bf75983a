#pragma once

#include <map>
#include <optional>
#include <set>

#include "driver/checker.h"
#include "driver/lacking_names.h"
#include "driver/site_evidence.h"

namespace spacklint {

/// A reason why the repositories at hand do not fit a site.
struct SiteCause {
  enum class Kind : std::uint8_t {
    None,
    OtherEra,
    Companion,
    OtherCommit,
    OtherRecipes,
    AddedClass,
    Backports,
    Misnamed
  };
  Kind kind = Kind::None;
  /// Describes the cause. Causes with the same message are reported as one finding.
  std::string message{};
  std::string help{};
  const Repository* repository = nullptr;
  /// The repository's dependencies that no repository has, except for misspellings of known
  /// packages.
  PackageNames absent{};
  /// The file at which the cause is reported, if `repository` is null.
  std::string path{};

  bool blames_builtin() const {
    return kind == Kind::OtherEra || kind == Kind::OtherCommit || kind == Kind::OtherRecipes;
  }
};

/// The findings of a second check, kept to tell which findings of the first check occur in both.
/// Findings match by their place or by their identity.
class Survivors {
 public:
  explicit Survivors(const std::vector<Finding>& findings);
  bool include(const Finding& finding) const;

 private:
  std::set<std::string> keys_;
};

/// Infers that a site is checked with the wrong repositories: one that it needs is missing, or the
/// builtin one is for another Spack (0.x or 1.x) or at another commit, or the site has added
/// classes to Spack itself. A cause is inferred from a whole repository, so a recipe gets the same
/// result alone as in a full run. Nothing is read until a cause is asked for.
class SiteDiagnosis {
 public:
  using Cause = SiteCause;

  SiteDiagnosis(Workspace& workspace, const CheckPlan& plan) : workspace_(workspace), plan_(plan) {}

  const Cause& cause_in(const Site& site);
  Cause missing_companion(const Site& site);
  /// The cause for the configuration file at `path`, or null. A configuration uses every repository
  /// of its checkout, so it has a cause only if all of those have the same kind of cause.
  const Cause* cause_in_checkout(const std::string& path);
  const Cause* other_commit(const std::string& path);
  /// Maps the top of each checkout whose configuration does not fit the recipes to that cause.
  using Misfits = std::map<std::string, Cause>;
  Misfits misfits_among(const std::vector<Finding>& findings) const;
  /// Returns a cause if the finding is about an undefined base class that the site seems to have
  /// added to Spack itself, and otherwise null. Sites did that before package API 2, as a
  /// repository could not have build systems of its own.
  const Cause* added_class(const Finding& finding, const Site& site);
  /// Returns a cause if recipes without a `repo.yaml` may supply what the finding misses.
  const Cause* backport(const Finding& finding, const Site& site);
  /// Returns a cause if the site has a recipe of the package that the finding misses, in a folder
  /// whose name Spack refuses.
  const Cause* misnamed_folder(const Finding& finding, const Site& site);

  /// A checker that has all the repositories of the run but the builtin one.
  Checker& without_builtin();

 private:
  /// What the environments of a checkout say of the builtin repository's commit.
  struct Pins {
    /// The cause for each file that an environment reads. Its kind is `None` if the environment's
    /// pin is met.
    std::map<std::string, Cause> by_file;
    /// The cause for files that are not in `by_file`, such as scopes that an environment includes
    /// through an environment variable.
    Cause of_others;
  };

  Cause other_era(const Site& site);
  Pins pins_in(const std::string& top);

  Workspace& workspace_;
  const CheckPlan& plan_;
  std::map<const Repository*, Cause> causes_;
  std::map<std::string, const Cause*> by_checkout_;
  std::map<std::string, Pins> pins_;
  /// For each repository, the cause that loose recipes may override others, with the sorted names
  /// of those packages.
  std::map<const Repository*, std::pair<Cause, std::vector<std::string>>> backports_;
  std::map<std::pair<const Repository*, std::string>, Cause> added_classes_;
  std::map<const Repository*, Cause> misnamed_;
  std::optional<Checker> without_builtin_;
};

}  // namespace spacklint
