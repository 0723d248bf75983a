#include "rules/fetch_subject.h"

namespace spacklint::rules::unread_source {
namespace {

void check(DownloadSubject& subject) {
  for (const fetch::Setback* setback : subject.setbacks(DownloadSubject::Kind::NotRead))
    subject.report(*setback->source,
                   fmt::format("could not read {}: {}", setback->source->label, setback->reason));
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unread-source",
             .topic = "source",
             .severity = Severity::Warning,
             .withholds_a_pass = true,
             .summary = "An archive is damaged or past a limit, so it was not checked",
             .explanation = R"(
Reported by `spacklint source`, with the cause. If only a part was left out, such as a link that
leads out of the archive, the finding is a `not-checked` note instead.)"},
    .check = check};

}  // namespace spacklint::rules::unread_source
