#include "rules/fetch_subject.h"

namespace spacklint::rules::git_tag_mismatch {
namespace {

void check(DownloadSubject& subject) {
  for (const fetch::Setback* setback : subject.setbacks(DownloadSubject::Kind::OtherCommit)) {
    const fetch::Source& source = *setback->source;
    const bool exists = !setback->actual.empty();
    Finding& finding = subject.report(
        source,
        fmt::format("tag '{}' of {} {}", source.text("tag"), source.label,
                    exists ? "points to another commit than the recipe gives" : "does not exist"),
        source.directive->text("tag")->locate());
    finding.help = "find out why the tag was moved or deleted before you change the recipe";
    finding.details = {{"expected", to_lower(source.text("commit"))},
                       {"actual", exists ? setback->actual : "none"},
                       {"url", fetch::without_credentials(source.links[0].url)}};
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "git-tag-mismatch",
             .topic = "downloads",
             .summary = "A git tag no longer names the commit given beside it",
             .explanation = R"(
Reported by `spacklint checksum verify`. The tag was moved or deleted, or the recipe pairs it with
the wrong commit. Spack builds the commit, which is then not that release.)"},
    .check = check};

}  // namespace spacklint::rules::git_tag_mismatch
