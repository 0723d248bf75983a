#pragma once

#include <functional>
#include <optional>

#include "driver/site_diagnosis.h"
#include "lint/source/git_change.h"

namespace spacklint {

/// Puts one `not-checked` finding in place of the many that follow from a cause which
/// `SiteDiagnosis` finds. That finding is as severe as the worst one that it replaces, so no run
/// passes because of it. Nothing here is cached.
class SiteCauses {
 public:
  /// With a `change`, the finding for a package that the change makes unknown is never folded into
  /// a cause.
  SiteCauses(Workspace& workspace, const CheckPlan& plan, const GitChange* change = nullptr)
      : workspace_(workspace), plan_(plan), change_(change), diagnosis_(workspace, plan) {}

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
  using Cause = SiteCause;

  /// The cause from which the finding may follow. Null if there is none, or if that cannot be told.
  const Cause* candidate_for(const Finding& finding, const std::vector<RecipeRef>& targets,
                             const SiteDiagnosis::Misfits& misfits);
  bool was_absent(const Cause& cause, std::string_view name);

  Workspace& workspace_;
  const CheckPlan& plan_;
  const GitChange* change_;
  SiteDiagnosis diagnosis_;
  std::optional<Workspace> before_;
};

}  // namespace spacklint
