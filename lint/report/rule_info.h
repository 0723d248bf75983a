#pragma once

#include <string_view>

#include "lint/base/strings.h"
#include "lint/report/finding.h"

namespace spacklint {

constexpr std::string_view kConfigTopic = "config";

/// The topic of the conventions. A run on a change has it on for the recipes that the change edits.
constexpr std::string_view kReviewTopic = "review";

/// The topic of the rules that say why a file could not be checked. Only they run on such a file.
constexpr std::string_view kFilesTopic = "files";

/// What users are told of a rule, by `spacklint rule`, the manual and the output formats.
struct RuleInfo {
  std::string_view name;
  std::string_view topic;
  Severity severity = Severity::Error;
  bool on_by_default = true;
  /// Its warnings and errors say that a download failed or is wrong, or that something was not
  /// read. No choice of rules hides those, and no `fail-on` lets them pass.
  bool withholds_a_pass = false;
  /// The rule reports a line that repeats another, which is its finding's first related place.
  bool reports_a_repeat = false;
  /// Spack refuses a file with such a finding, and so the file's other faults may stay hidden.
  bool refuses_the_file = false;
  /// The rule goes by what a file lacks, which a line with a syntax error may hide.
  bool needs_every_line = false;
  /// The rule's findings are about a lockfile, though they stand in its environment's file.
  bool reads_lockfile = false;
  /// One line, without a full stop.
  std::string_view summary;
  /// Markdown.
  std::string_view explanation;
  /// Code that the rule reports, and the same put right. Empty if code cannot show it.
  std::string_view wrong;
  std::string_view right;

  /// Whether the rule is run on the whole lines of a file that has a syntax error. The rules of
  /// these topics judge a line by itself, or by facts that say when they are incomplete.
  bool judges_a_broken_file() const {
    return !needs_every_line &&
           is_one_of(topic, {"names", "specs", "checksums", "python", "types"});
  }
  std::string_view language() const { return topic == kConfigTopic ? "yaml" : "python"; }
};

}  // namespace spacklint
