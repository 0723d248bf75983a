#include "lint/base/limits.h"
#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::config_budget {
namespace {

void check(SiteSubject& subject) {
  const auto report = [&](std::string message) {
    subject.allow_same_place();
    subject.report({&subject.configuration.first_file().source, {}}, std::move(message));
  };
  if (subject.configuration.has_run_out())
    report(fmt::format("only {} of the included files were read", limits::kConfigurationFiles));
  if (subject.contents.lists.has_run_out())
    report(fmt::format("the lists stand for over {} specs, so not all were checked",
                       limits::kListedSpecs));
  if (const std::size_t undecided = subject.site_faults().undecided; undecided > 0)
    report(fmt::format(
        "{} about the roots ran into a limit of the solver, so faults in them may be missed",
        count_of(undecided, "question")));
  for (const auto& [key, count] : subject.site_faults().unfollowed_keys) {
    subject.report(key->place,
                   fmt::format("{} stayed undecided, because the solver does not follow all that "
                               "'{}' allows",
                               count_of(count, "question"), key->text.value));
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "config-budget",
                                   .topic = kConfigTopic,
                                   .severity = Severity::Note,
                                   .summary = "An environment that could be checked only in part",
                                   .explanation = R"(
The environment is too large for spacklint, or has a key that could change a solve and that the
solver does not follow. The findings that were reported are still true. The [limits](limits.md)
count work and not time, so the result is the same on every machine.)"},
                          .check = check};

}  // namespace spacklint::rules::config_budget
