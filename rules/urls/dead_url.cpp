#include "rules/fetch_subject.h"

namespace spacklint::rules::dead_url {
namespace {

using namespace fetch;

void report(UrlSubject& subject, const UrlSubject::Group& group, bool at_anchor) {
  const Source& source = *group[0]->source;
  Finding& finding =
      subject.report(group, "dead URL for", group[0]->responses[0].reason, at_anchor);
  if (at_anchor) finding.identity = source.links[0].anchor.text();
  if (source.kind == Source::Kind::Page) finding.severity = Severity::Warning;
  finding.help = source.kind == Source::Kind::Page
                     ? "give the recipe the page's new address"
                     : "give the recipe the source's new address, or remove what needs it";
  if (source.kind == Source::Kind::File && source.has_list_url)
    finding.help = "Spack may still find it by searching the page at list_url";
}

void check(UrlSubject& subject) {
  const auto is_dead = [](const CheckedSource* one) { return one->verdict == UrlVerdict::Dead; };
  for (const UrlSubject::Group& group : subject.groups()) {
    if (std::ranges::all_of(group, is_dead)) {
      report(subject, group, true);
      continue;
    }
    for (const CheckedSource* one : group) {
      if (is_dead(one)) report(subject, {one}, false);
    }
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "dead-url",
                                   .topic = "urls",
                                   .summary = "Every URL that Spack would try for a source is gone",
                                   .explanation = R"(
Reported by `spacklint urls`, and by `spacklint checksum` for a source that only a mirror had. A
URL is gone if it gives HTTP 404 or 410 or FTP 550, or if its host does not exist. Spack's mirror
and source cache hide this until someone installs without them. A dead homepage or `list_url` is a
warning.)"},
                          .check = check};

}  // namespace spacklint::rules::dead_url
