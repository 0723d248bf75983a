#include "lint/report/not_checked.h"

#include <utility>

namespace spacklint {

const RuleInfo kNotChecked = {
    .name = "not-checked",
    .topic = kFilesTopic,
    .severity = Severity::Note,
    .summary = "Something that the run was asked to judge, and did not",
    .explanation = R"(
Every command reports this, with the reason. It is a note for what spacklint cannot judge by its
nature, such as a build system that it has no reader for, or names from a repository that was not
given. It is an error for what spacklint should have judged, such as a file that you named. That error
gives exit status 2, and no setting or baseline hides it.

Where a repository is missing, or the builtin one is of another era than the site's Spack, one such
finding stands for the consequences, and is as severe as the worst of them.)",
};

Finding not_checked(std::string package, Location location, std::string message, std::string help) {
  return {.rule = std::string(kNotChecked.name),
          .severity = kNotChecked.severity,
          .package = std::move(package),
          .location = std::move(location),
          .message = std::move(message),
          .help = std::move(help)};
}

Finding failed_to_check(std::string package, Location location, std::string message,
                        std::string help) {
  Finding finding =
      not_checked(std::move(package), std::move(location), std::move(message), std::move(help));
  finding.severity = Severity::Error;
  finding.gap = Gap::Failure;
  return finding;
}

}  // namespace spacklint
