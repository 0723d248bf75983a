#include "trial/verdict/trial_finding.h"

#include <fmt/format.h>

#include "lint/source/path.h"
#include "trial/verdict/rules.h"

namespace spacklint::trial {
namespace {

std::string own_failure(const TrialVerdict& verdict) {
  switch (verdict.outcome) {
    case Outcome::Passed:
      return "passed";
    case Outcome::Unsatisfiable:
      return "cannot be concretized";
    case Outcome::RecipeError:
      return "is stopped by an error in a recipe";
    case Outcome::FetchFailed:
      return "cannot be fetched";
    case Outcome::ChecksumFailed:
      return "fails its checksum";
    case Outcome::PatchFailed:
      return verdict.patch.empty() ? "cannot be patched"
                                   : fmt::format("does not take {}", file_name(verdict.patch));
    case Outcome::BuildFailed:
      if (verdict.in_tests) return "fails its tests";
      return verdict.phase.empty() ? "fails to build"
                                   : fmt::format("fails in its {} phase", verdict.phase);
    case Outcome::TimedOut:
      if (verdict.chain.empty()) return "timed out while concretizing";
      return verdict.phase.empty() ? "timed out before its build began"
                                   : fmt::format("timed out in its {} phase", verdict.phase);
    case Outcome::Lost:
      break;
  }
  return "was lost";
}

}  // namespace

std::string what_happened(const TrialVerdict& verdict) {
  if (!verdict.in_dependency() || verdict.outcome == Outcome::Lost) return own_failure(verdict);
  return fmt::format("needs {}@{}, which {}", verdict.chain.back(), verdict.version,
                     own_failure(verdict));
}

Finding finding_of(const Trial& trial, const TrialVerdict& verdict, Blame blame,
                   const Circumstances& circumstances) {
  const bool timed_out = verdict.outcome == Outcome::TimedOut;
  Finding finding{.rule = std::string(rule_for(verdict).name),
                  .package = trial.package,
                  .location = std::move(blame.location),
                  .message = fmt::format(
                      "{} {}: {}", trial.spec, what_happened(verdict),
                      timed_out ? fmt::format("the limit is {} s", circumstances.limit.count())
                                : verdict.reason()),
                  .help = std::move(blame.remarks),
                  .related = std::move(blame.related),
                  .details = {{"spec", trial.spec}},
                  .identity = trial.spec};
  if (timed_out) finding.help = "raise --timeout, if it was making progress";
  if (const std::optional<TrialVerdict>& base = circumstances.at_base) {
    const bool is_old = base->fails_like(verdict);
    if (is_old) {
      finding.severity = Severity::Warning;
      finding.message += " (the base revision fails the same way)";
    }
    finding.details.emplace_back("base", is_old                             ? "fails too"
                                         : base->outcome == Outcome::Passed ? "passes"
                                         : base->outcome == Outcome::Lost   ? "unknown"
                                                                            : "fails differently");
  }
  if (blame.manual_download) {
    finding.severity = Severity::Note;
    finding.help = "this is a manual download: put the file in a mirror, and pass --mirror";
  }
  if (!verdict.telling_lines.empty()) finding.details.emplace_back("output", verdict.telling_lines);
  finding.details.insert(finding.details.end(), {{"log", circumstances.log},
                                                 {"spack", circumstances.spack_version},
                                                 {"repeat", circumstances.repeat}});
  return finding;
}

}  // namespace spacklint::trial
