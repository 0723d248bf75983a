#include "rules/trial_subject.h"

namespace spacklint {

Finding& TrialSubject::report(const std::string& reason) {
  using trial::Outcome;
  const auto& [tried, verdict, blame, base, spack_version, log, repeat, limit] = failure;
  Finding& finding = add(tried->package, tried->spec, blame.location,
                         fmt::format("{} {}: {}", tried->spec, what_happened(verdict),
                                     reason.empty() ? verdict.reason() : reason));
  finding.help = blame.remarks;
  finding.related = blame.related;
  finding.details = {{"spec", tried->spec}};
  if (base) {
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
  finding.details.insert(finding.details.end(),
                         {{"log", log}, {"spack", spack_version}, {"repeat", repeat}});
  return finding;
}

}  // namespace spacklint
