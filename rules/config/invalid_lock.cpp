#include "rules/rule.h"
#include "rules/support/locked_roots.h"

namespace spacklint::rules::invalid_lock {
namespace {

void check(SiteSubject& subject) {
  const Lockfile& lockfile = subject.lockfile();
  if (!lockfile.error.empty()) {
    subject.report(place_of_specs(subject), "spack.lock cannot be read: " + lockfile.error,
                   "restore it, or delete it and run `spack concretize`");
  } else if (lockfile.is_too_new()) {
    subject
        .report(place_of_specs(subject),
                "spack.lock was not checked, as its format is newer than any that spacklint knows")
        .severity = Severity::Note;
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "invalid-lock",
                                   .topic = kConfigTopic,
                                   .reads_lockfile = true,
                                   .summary = "A `spack.lock` that cannot be read",
                                   .explanation = R"(
Spack cannot activate the environment. The usual cause is a merge conflict. Specs that depend on
each other in a cycle count too, since Spack cannot have written them. A lockfile of a newer
format than spacklint knows gets a note.)"},
                          .check = check};

}  // namespace spacklint::rules::invalid_lock
