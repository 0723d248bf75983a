#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "driver/checker.h"
#include "driver/site_evidence.h"
#include "lint/source/git_change.h"

namespace spacklint {

/// Tells when a site is checked with the wrong repositories: one that it needs is not at hand, or
/// the builtin one is of another era or commit, or the site has added classes to Spack itself. One
/// `not-checked` finding then names that cause, in place of its consequences.
///
/// That finding is as severe as the worst of them, so no run passes because of it. A cause is
/// judged by a whole repository, so one recipe alone gets what it gets in a whole run. Nothing here
/// is stored, and nothing is read for a repository that has no findings.
class SiteCauses {
 public:
  /// With a `change`, a package that it makes unknown is never a consequence.
  SiteCauses(Workspace& workspace, const CheckPlan& plan, const GitChange* change = nullptr)
      : workspace_(workspace), plan_(plan), change_(change) {}

  /// The findings that another checker has in the files at these sorted paths.
  using Recheck = std::function<std::vector<Finding>(Checker&, const std::vector<std::string>&)>;
  struct Folded {
    std::vector<Finding> causes;
    std::vector<Finding> consequences;
  };
  /// Takes the consequences out of the graded `findings`, which come from `targets` and from
  /// configuration.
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
      AddedClass,
      Backports
    };
    Kind kind = Kind::None;
    /// Repositories with one message share one finding.
    std::string message{};
    std::string help{};
    const Repository* repository = nullptr;
    /// Those of its dependencies that no repository has, and that are no slips for known ones.
    std::set<std::string, std::less<>> absent{};
    /// Where it is reported if it has no repository.
    std::string path{};

    bool blames_builtin() const { return kind == Kind::OtherEra || kind == Kind::OtherCommit; }
  };
  /// What the environments of a checkout say of the builtin repository's commit.
  struct Pins {
    /// By each file of an environment.
    std::map<std::string, Cause> by_file;
    /// For the scopes that only the host's variables tie to an environment.
    Cause of_others;
  };

  const Cause& cause_in(const Site& site);
  Cause other_era(const Site& site);
  Cause missing_companion(const Site& site);
  /// Null if the finding has none, or if it cannot be told.
  const Cause* candidate_for(const Finding& finding, const std::vector<RecipeRef>& targets);
  const Cause* cause_in_checkout(const std::string& path);
  Pins pins_in(const std::string& top);
  const Cause* other_commit(const std::string& path);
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
  /// Each with the packages that it is about, sorted.
  std::map<const Repository*, std::pair<Cause, std::vector<std::string>>> backports_;
  std::map<std::pair<const Repository*, std::string>, Cause> added_classes_;
  std::optional<Checker> without_builtin_;
  std::optional<Workspace> before_;
};

}  // namespace spacklint
