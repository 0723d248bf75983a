#include "lint/recipe/digest_algorithm.h"
#include "rules/fetch_subject.h"

namespace spacklint::rules::unmigrated_checksum {
namespace {

void check(DownloadSubject& subject) {
  for (const fetch::Setback* setback : subject.setbacks(DownloadSubject::Kind::NotRewritten)) {
    const fetch::Source& source = *setback->source;
    Finding& finding = subject.report(
        source,
        fmt::format("the {} of {} was not rewritten: {}", algorithm_of_digest(source.digest()),
                    source.label, setback->reason),
        digest_place(source));
    finding.details = {{"sha256", setback->actual}};
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "unmigrated-checksum",
                                   .topic = "downloads",
                                   .severity = Severity::Warning,
                                   .withholds_a_pass = true,
                                   .summary = "A digest could not be rewritten safely",
                                   .explanation = R"(
Reported by `spacklint checksum migrate` when the obstacle is the recipe and not the download: the
digest is computed, or shares its variable with one that could not be migrated, or the file could
not be written. The finding gives the sha256 if it is known.)"},
                          .check = check};

}  // namespace spacklint::rules::unmigrated_checksum
