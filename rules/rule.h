#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <variant>
#include <vector>

#include "lint/base/strings.h"
#include "lint/report/rule_info.h"
#include "rules/subject.h"

namespace spacklint {

class BumpSubject;
class CommentSubject;
class ConfigSubject;
class DownloadSubject;
class GraphSubject;
class LinkedConfigSubject;
class PatchSubject;
class PrefixSubject;
class ReleaseSubject;
class SiteSubject;
class SourceSubject;
class TrialSubject;
class UrlSubject;

template <typename What>
using Check = void (*)(What& subject);

/// A rule is one file, `rules/<topic>/<name>.cpp`. The type of its function's subject says what the
/// rule needs, and so when it runs.
struct Rule {
  RuleInfo info;
  std::variant<Check<Subject>, Check<LinkSubject>, Check<GraphSubject>, Check<ConfigSubject>,
               Check<LinkedConfigSubject>, Check<SiteSubject>, Check<CommentSubject>,
               Check<UrlSubject>, Check<DownloadSubject>, Check<SourceSubject>, Check<PatchSubject>,
               Check<TrialSubject>, Check<PrefixSubject>, Check<ReleaseSubject>, Check<BumpSubject>>
      check;

  /// Whether the rule's subject is one of these types.
  template <typename... Subjects>
  bool takes() const {
    return (std::holds_alternative<Check<Subjects>>(check) || ...);
  }

  /// Whether the rule looks at other packages, and so may miss faults if a repository is missing.
  bool reads_other_packages() const {
    return takes<LinkSubject, GraphSubject, LinkedConfigSubject, SiteSubject, SourceSubject>();
  }

  /// Runs the rule if it takes `subject` as one of these types, and else does nothing.
  template <typename... Subjects>
  void run_as(auto& subject) const {
    if (takes<Subjects...>()) subject.begin_rule(info);
    (..., (takes<Subjects>() ? std::get<Check<Subjects>>(check)(subject) : void()));
  }
};

using Rules = std::vector<const Rule*>;

/// The rules of every command, sorted by topic and name.
const Rules& every_rule();
/// The rules of `check`, which need no evidence from a server, an archive or a Spack.
const Rules& check_rules();
Rules rules_of_topic(std::string_view topic);

/// Runs on `subject` each of `rules` that takes a subject of this type, and returns the findings.
template <typename What>
std::vector<Finding> apply_rules(const Rules& rules, What subject) {
  for (const Rule* rule : rules) rule->run_as<What>(subject);
  return subject.take_findings();
}

/// The rule called `name`, or null if there is none.
const Rule* rule_named(std::string_view name);

}  // namespace spacklint
