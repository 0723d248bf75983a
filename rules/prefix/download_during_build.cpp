#include "rules/prefix_subject.h"

namespace spacklint::rules::download_during_build {
namespace {

using namespace installed;

void check(PrefixSubject& subject) {
  for (const BuildLog::Download& download : subject.installation.log.downloads) {
    Finding& finding = subject.report(
        {}, std::string(download.tool),
        fmt::format("{} with {} during its build",
                    download.is_certain ? "downloads" : "may download", download.tool));
    finding.help =
        "depend on a package for it or declare a `resource`, and tell the build to use that";
    finding.related.push_back({download.location, "this line shows it"});
    // Spack's own build systems for Go, Cargo, Maven and npm cannot avoid downloading, so that is
    // only a note.
    if (!download.is_certain || is_one_of(download.tool, {"Go", "Cargo", "Maven", "npm"}))
      finding.severity = Severity::Note;
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "download-during-build",
                                   .topic = "prefix",
                                   .severity = Severity::Warning,
                                   .summary = "The build log shows a download",
                                   .explanation = R"x(
Spack neither checks nor mirrors such a file, so the build fails without a network, and may give
another result tomorrow. The finding is a note for Go, Cargo, Maven and npm, which always work that way.
It is a note for CMake's FetchContent too, because its trace in `CMakeCache.txt` does not say where the files
came from. Any other download that prints nothing in the log is not seen.)x"},
                          .check = check};

}  // namespace spacklint::rules::download_during_build
