#include "trial/verdict/rules.h"

namespace spacklint::trial {
namespace {

constexpr RuleInfo kUnsatisfiable{
    .name = "trial-unsatisfiable",
    .topic = "trial",
    .summary = "Spack cannot concretize the spec",
    .explanation =
        "No configuration meets the spec, the recipes and the Spack configuration together. The "
        "finding points at the `conflicts`, `requires` or `depends_on` that stands in the way, "
        "and lists the other lines that take part."};

constexpr RuleInfo kRecipeError{
    .name = "trial-recipe-error",
    .topic = "trial",
    .summary = "A recipe raises an exception while Spack loads it or solves with it",
    .explanation =
        "Spack imports every recipe of a repository to index it, so the broken one need not be the "
        "package under trial, nor a dependency. The finding points at the line that raised."};

constexpr RuleInfo kFetchFailed{
    .name = "trial-fetch-failed",
    .topic = "trial",
    .withholds_a_pass = true,
    .summary = "Spack cannot download or unpack a source",
    .explanation =
        "Every mirror and URL failed for the `version`, `resource` or `patch` that the finding "
        "points at. For a `manual_download` package this is only a note."};

constexpr RuleInfo kChecksumFailed{
    .name = "trial-checksum-failed",
    .topic = "trial",
    .withholds_a_pass = true,
    .summary = "A download does not match its checksum",
    .explanation =
        "The finding points at the digest, and gives the one that Spack computed. Find out why the "
        "file differs before you change the recipe."};

constexpr RuleInfo kPatchFailed{
    .name = "trial-patch-failed",
    .topic = "trial",
    .summary = "A patch does not apply",
    .explanation =
        "The finding points at the `patch` directive, or at the line of the `patch` method that "
        "raised. After a version is added, the usual cure is an upper bound in the `when=`."};

constexpr RuleInfo kBuildFailed{
    .name = "trial-build-failed",
    .topic = "trial",
    .summary = "The package does not build, install or pass its tests",
    .explanation =
        "The finding points at the recipe's line that was running, or at the class if the build "
        "system's own code was. It quotes the first errors of the log."};

constexpr RuleInfo kDependencyFailed{
    .name = "trial-dependency-failed",
    .topic = "trial",
    .summary = "A dependency does not install, so the package was not tried",
    .explanation =
        "The finding points at the `depends_on` that leads to the dependency, and lists the line "
        "of the dependency's own recipe where it failed."};

constexpr RuleInfo kTimedOut{
    .name = "trial-timed-out",
    .topic = "trial",
    .summary = "The trial ran past its time limit",
    .explanation =
        "Spack and all that it had started were stopped. The limit is `--timeout`, and covers the "
        "solve and the dependencies too. Dependencies that were finished are kept for the next "
        "run."};

constexpr RuleInfo kLost{
    .name = "trial-lost",
    .topic = "trial",
    .withholds_a_pass = true,
    .summary = "The trial ended without a verdict",
    .explanation =
        "Something else ended it: the kernel for lack of memory, `scancel`, Slurm's own time limit "
        "or a failed node. This says nothing about the recipe. Run the trial again."};

}  // namespace

std::vector<const RuleInfo*> trial_rules() {
  return {&kUnsatisfiable,    &kRecipeError, &kFetchFailed,
          &kChecksumFailed,   &kPatchFailed, &kBuildFailed,
          &kDependencyFailed, &kTimedOut,    &kLost};
}

const RuleInfo& rule_for(const TrialVerdict& verdict) {
  if (verdict.outcome == Outcome::TimedOut) return kTimedOut;
  if (verdict.outcome == Outcome::Lost) return kLost;
  if (verdict.in_dependency()) return kDependencyFailed;
  switch (verdict.outcome) {
    case Outcome::Unsatisfiable:
      return kUnsatisfiable;
    case Outcome::RecipeError:
      return kRecipeError;
    case Outcome::FetchFailed:
      return kFetchFailed;
    case Outcome::ChecksumFailed:
      return kChecksumFailed;
    case Outcome::PatchFailed:
      return kPatchFailed;
    default:
      return kBuildFailed;
  }
}

}  // namespace spacklint::trial
