#include "rules/prefix_subject.h"

namespace spacklint::rules::system_compiler {
namespace {

using namespace installed;

void check(PrefixSubject& subject) {
  const Installation& installation = subject.installation;
  // Before Spack 1.0 every package had a compiler. Since then, one language brings the wrappers,
  // and these stop a build that uses another.
  if (!installation.package().compiler.empty() ||
      installation.edge_to("compiler-wrapper") != nullptr)
    return;
  for (const auto& [language, location] : installation.log.compilers) {
    if (installation.edge_to(language) != nullptr) continue;
    subject
        .report_undeclared(
            {{language}, kBuild}, language,
            fmt::format("was built with a compiler of the system's, as it does not depend on {}",
                        language))
        .related.push_back({location, "the build found one"});
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "system-compiler",
             .topic = "prefix",
             .severity = Severity::Warning,
             .summary =
                 "The build used the system's compiler, because the recipe declares no language",
             .explanation = R"x(
Since Spack 1.0, a package that declares no language gets no compiler wrappers. Its build then takes
whatever compiler is on `PATH`, without the flags and the RPATH that Spack would add, and fails where
there is none. The fix adds the `depends_on`.)x"},
    .check = check};

}  // namespace spacklint::rules::system_compiler
