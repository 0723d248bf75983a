#include "rules/prefix_subject.h"

namespace spacklint::rules::system_compiler {
namespace {

using namespace installed;

void check(PrefixSubject& subject) {
  const Installation& installation = subject.installation;
  // Before Spack 1.0, every spec had a compiler without declaring a language, so such installations
  // are not checked.
  if (!installation.package().compiler.empty()) return;
  // With Spack's compiler wrappers, a call of the compiler for an undeclared language fails. So the
  // log must then confirm that a compiler really worked.
  const bool has_wrappers = installation.edge_to("compiler-wrapper") != nullptr;
  for (const auto& [language, is_confirmed, location] : installation.log.compilers) {
    if (installation.edge_to(language) != nullptr || (has_wrappers && !is_confirmed)) continue;
    subject
        .report_undeclared(
            {{language}, kBuild}, language,
            fmt::format("was built with a compiler of the system's, as it does not depend on {}",
                        language))
        .related.push_back({location, "the build log shows that compiler"});
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "system-compiler",
                                   .topic = "prefix",
                                   .severity = Severity::Warning,
                                   .summary = "The build used the system's compiler, because the "
                                              "recipe does not declare the language",
                                   .explanation = R"x(
Since Spack 1.0, a package gets a compiler only for the languages that it declares. Its build may then take
whatever compiler is on `PATH`, without the flags and the RPATH that Spack would add, and fails where
there is none. The fix adds the `depends_on`.)x"},
                          .check = check};

}  // namespace spacklint::rules::system_compiler
