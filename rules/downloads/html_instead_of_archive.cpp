#include "rules/fetch_subject.h"

namespace spacklint::rules::html_instead_of_archive {
namespace {

void check(DownloadSubject& subject) {
  using enum fetch::Setback::Kind;
  for (const fetch::Setback::Kind kind : {WebPage, PassingWebPage}) {
    for (const fetch::Setback* setback : subject.setbacks(kind)) {
      Finding& finding = subject.report(
          *setback->source, "the server sent a web page instead of " + setback->source->label);
      describe_body(setback->attempts[0], finding);
      if (setback->is_harmless || kind == PassingWebPage) finding.severity = Severity::Note;
      finding.help =
          kind == PassingWebPage
              ? "a later try gave the right file, but Spack does not try again"
              : "open the URL in a browser, and give the recipe the direct link to the file";
    }
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "html-instead-of-archive",
                                   .topic = "downloads",
                                   .withholds_a_pass = true,
                                   .summary = "A server sends a web page in place of a source",
                                   .explanation = R"(
Reported by `spacklint checksum`. The page is usually a login form, an advert or an error sent
with HTTP 200, and Spack calls it a checksum failure. It is a note if a retry or another URL gave
the right file.)"},
                          .check = check};

}  // namespace spacklint::rules::html_instead_of_archive
