#include "rules/rule.h"

namespace spacklint::rules::unreadable_file {
namespace {

void check(Subject& subject) {
  const auto& problem = subject.recipe.problem;
  if (problem && problem->kind == LoadProblem::Kind::Unreadable &&
      subject.files().kind(subject.recipe.file->path()) != FileKind::Missing) {
    subject.report(problem->place, "the recipe was not read: " + problem->message);
  }
}

}  // namespace

extern const Rule rule = {{.name = "unreadable-file",
                           .topic = kFilesTopic,
                           .summary = "A recipe that cannot be read",
                           .explanation = R"(
Only regular files within the size limit are read, and only if they resolve inside their repository.
The message says which of these failed, or what the system answered.)"},
                          check};

}  // namespace spacklint::rules::unreadable_file
