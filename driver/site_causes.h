#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "driver/checker.h"
#include "driver/site_evidence.h"
#include "lint/source/git_change.h"

namespace spacklint {

/// Detects that a site is checked with the wrong repositories: one that it needs is missing, or the
/// builtin one is for another Spack (0.x or 1.x) or at another commit, or the site has added
/// classes to Spack itself. One `not-checked` finding then names that cause, in place of the many
/// findings that follow from it.
///
/// That finding is as severe as the worst one that it replaces, so no run passes because of it. A
/// cause is inferred from a whole repository, so a recipe gets the same result alone as in a full
/// run. Nothing here is cached, and nothing is read for a repository that has no findings.
class SiteCauses {
 public:
  /// With a `change`, the finding for a package that the change makes unknown is never folded into
  /// a cause.
  SiteCauses(Workspace& workspace, const CheckPlan& plan, const GitChange* change = nullptr)
      : workspace_(workspace), plan_(plan), change_(change) {}

  /// A function that checks the files at these sorted paths with another checker, and returns the
  /// findings.
  using Recheck = std::function<std::vector<Finding>(Checker&, const std::vector<std::string>&)>;
  struct Folded {
    std::vector<Finding> causes;
    std::vector<Finding> consequences;
  };
  /// Removes from `findings` those that follow from wrong repositories, and returns them with one
  /// finding for each cause. `findings` come from `targets` and from configuration, and already
  /// have their configured severities.
  Folded fold(std::vector<Finding>& findings, const std::vector<RecipeRef>& targets,
              const Recheck& recheck);
  /// One note for each repository of `targets` that seems to depend on a missing one. A comparison
  /// of two states has no findings to fold, since the packages are unknown in both.
  std::vector<Finding> notes_on_missing_repositories(const std::vector<RecipeRef>& targets);

 private:
  struct Cause {
    enum class Kind : std::uint8_t {
      None,
      OtherEra,
      Companion,
      OtherCommit,
      OtherRecipes,
      AddedClass,
      Backports
    };
    Kind kind = Kind::None;
    /// Describes the cause. Causes with the same message are reported as one finding.
    std::string message{};
    std::string help{};
    const Repository* repository = nullptr;
    /// The repository's dependencies that no repository has, except for misspellings of known
    /// packages.
    std::set<std::string, std::less<>> absent{};
    /// The file at which the cause is reported, if `repository` is null.
    std::string path{};

    bool blames_builtin() const {
      return kind == Kind::OtherEra || kind == Kind::OtherCommit || kind == Kind::OtherRecipes;
    }
  };
  /// What the environments of a checkout say of the builtin repository's commit.
  struct Pins {
    /// The cause for each file that an environment reads. Its kind is `None` if the environment's
    /// pin is met.
    std::map<std::string, Cause> by_file;
    /// The cause for files that are not in `by_file`, such as scopes that an environment includes
    /// through an environment variable.
    Cause of_others;
  };

  const Cause& cause_in(const Site& site);
  Cause other_era(const Site& site);
  Cause missing_companion(const Site& site);
  /// The cause from which the finding may follow. Null if there is none, or if that cannot be told.
  const Cause* candidate_for(const Finding& finding, const std::vector<RecipeRef>& targets);
  const Cause* cause_in_checkout(const std::string& path);
  Pins pins_in(const std::string& top);
  const Cause* other_commit(const std::string& path);
  void find_misfits(const std::vector<Finding>& findings);
  const Cause* added_class(const Finding& finding, const Site& site);
  const Cause* backport(const Finding& finding, const Site& site);
  bool was_absent(const Cause& cause, std::string_view name);
  bool follows_from_absence(const Finding& finding, const Cause& cause);
  Checker& without_builtin();

  Workspace& workspace_;
  const CheckPlan& plan_;
  const GitChange* change_;
  std::map<const Repository*, Cause> causes_;
  std::map<std::string, const Cause*> by_checkout_;
  std::map<std::string, Pins> pins_;
  /// For the top of each checkout, the cause that its configuration does not fit the recipes.
  std::map<std::string, Cause> misfits_;
  /// For each repository, the cause that loose recipes may override others, with the sorted names
  /// of those packages.
  std::map<const Repository*, std::pair<Cause, std::vector<std::string>>> backports_;
  std::map<std::pair<const Repository*, std::string>, Cause> added_classes_;
  std::optional<Checker> without_builtin_;
  std::optional<Workspace> before_;
};

}  // namespace spacklint
