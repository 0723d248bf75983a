#include "rules/source_subject.h"

namespace spacklint::rules::missing_language {
namespace {

using namespace upstream;

void check(SourceSubject& subject) {
  const auto is_language = [](const Need& need) { return need.kind == Need::Kind::Language; };
  for_each_want(subject.inspection, is_language, [&](const Want& want) {
    const std::string name = want.package == "c" ? "C" : want.package == "cxx" ? "C++" : "Fortran";
    subject.report_unmet(want, "is built with " + name, "enabled here");
  });
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "missing-language",
             .topic = "source",
             .summary = "The build enables C, C++ or Fortran, and the recipe does not depend on it",
             .explanation = R"(
Reported by `spacklint source`. Since Spack 1.0, a package gets a compiler only for the languages
that it depends on, and the build stops at its first use of another. CMake's `project()` enables C
and C++ if it names no language. The fix adds the `depends_on`.)"},
    .check = check};

}  // namespace spacklint::rules::missing_language
