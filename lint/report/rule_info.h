#pragma once

#include <string_view>

#include "lint/base/strings.h"
#include "lint/report/finding.h"

namespace spacklint {

constexpr std::string_view kConfigTopic = "config";

/// The topic of the rules on conventions. A run that checks a change turns it on for the recipes
/// that the change edits.
constexpr std::string_view kReviewTopic = "review";

/// The topic of the rules that say why a file could not be checked. Only they run on such a file.
constexpr std::string_view kFilesTopic = "files";

/// What users are told of a rule, by `spacklint rule`, the manual and the output formats.
struct RuleInfo {
  std::string_view name;
  std::string_view topic;
  Severity severity = Severity::Error;
  bool on_by_default = true;
  /// True if the rule's warnings and errors say that a download failed or is wrong, or that
  /// something was not read. No choice of rules hides such findings, and no `fail-on` setting lets
  /// the run pass.
  bool withholds_a_pass = false;
  /// True if the rule reports a line that repeats another. The finding's first related place is
  /// that other line.
  bool reports_a_repeat = false;
  /// Spack refuses a file with such a finding, and so the file's other faults may stay hidden.
  bool refuses_the_file = false;
  /// True if the rule reports something that is missing from a file. It cannot judge a file with a
  /// syntax error, since the missing thing may be on a broken line.
  bool needs_every_line = false;
  /// The rule's findings are about a lockfile, though they stand in its environment's file.
  bool reads_lockfile = false;
  /// What the rule reports, in one line without a full stop.
  std::string_view summary;
  /// The rule's full explanation, in Markdown.
  std::string_view explanation;
  /// An example that the rule reports. It is empty if code cannot show the fault.
  std::string_view wrong;
  /// The example `wrong`, put right. It is empty if code cannot show the fault.
  std::string_view right;

  /// Whether the rule runs on the intact lines of a file that has a syntax error. The rules of
  /// these topics judge a line by itself, or by facts that say when they are incomplete.
  bool judges_a_broken_file() const {
    return !needs_every_line &&
           is_one_of(topic, {"names", "specs", "checksums", "python", "types"});
  }
  std::string_view language() const { return topic == kConfigTopic ? "yaml" : "python"; }
};

}  // namespace spacklint
