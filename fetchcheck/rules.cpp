#include "fetchcheck/rules.h"

namespace spacklint::fetch {

const RuleInfo kDeadUrl = {
    .name = "dead-url",
    .topic = "urls",
    .summary = "Every URL that Spack would try for a source is gone",
    .explanation = R"(Reported by `spacklint urls`, and by `spacklint checksum` for a source that
only a mirror had. A URL is gone if it gives HTTP 404 or 410 or FTP 550, or if its host does not
exist. Spack's mirror and source cache hide this until someone installs without them. A dead
homepage or `list_url` is a warning.)",
};

const RuleInfo kMovedUrl = {
    .name = "moved-url",
    .topic = "urls",
    .severity = Severity::Warning,
    .summary = "A URL redirects permanently",
    .explanation = R"(Reported by `spacklint urls` for HTTP 301 and 308. The old URL works only as
long as someone keeps the redirect. There is a fix if one edit moves every URL made from that text.
It is unsafe, since a lapsed domain redirects too.)",
};

const RuleInfo kHttpsAvailable = {
    .name = "https-available",
    .topic = "urls",
    .severity = Severity::Warning,
    .summary = "An http URL also works as https",
    .explanation = R"(Reported by `spacklint urls`. Anyone on the way can read and change what is
sent over http. The fix is safe if the server itself redirects to https, or announces the same size
for both.)",
};

const RuleInfo kInconclusiveUrl = {
    .name = "inconclusive-url",
    .topic = "urls",
    .severity = Severity::Note,
    .withholds_a_pass = true,
    .summary = "A URL could not be shown to be alive or dead",
    .explanation = R"(Reported by `spacklint urls` for HTTP 401, 403, 429 and 5xx, a time-out, a
refused connection, a bad certificate, and a URL that was not asked. Many hosts treat checkers
worse than people, so this is a note. It is a warning for a recipe that could not be read at all.)",
};

const RuleInfo kChecksumMismatch = {
    .name = "checksum-mismatch",
    .topic = "downloads",
    .withholds_a_pass = true,
    .summary = "A download does not have the digest that the recipe gives",
    .explanation = R"(Reported by `spacklint checksum`. Spack refuses to install the source. Either
the recipe is wrong, or the file was replaced or tampered with. There is no fix: compare the
download with a copy that you trust before you change the digest.)",
};

const RuleInfo kHtmlInsteadOfArchive = {
    .name = "html-instead-of-archive",
    .topic = "downloads",
    .withholds_a_pass = true,
    .summary = "A server sends a web page in place of a source",
    .explanation = R"(Reported by `spacklint checksum`. The page is usually a login form, an advert
or an error sent with HTTP 200, and Spack calls it a checksum failure. It is a note if a retry or
another URL gave the right file.)",
};

const RuleInfo kGitTagMismatch = {
    .name = "git-tag-mismatch",
    .topic = "downloads",
    .summary = "A git tag no longer names the commit given beside it",
    .explanation = R"(Reported by `spacklint checksum verify`. The tag was moved or deleted, or the
recipe pairs it with the wrong commit. Spack builds the commit, which is then not that release.)",
};

const RuleInfo kUnverifiedSource = {
    .name = "unverified-source",
    .topic = "downloads",
    .severity = Severity::Warning,
    .withholds_a_pass = true,
    .summary = "A source could not be fetched and compared",
    .explanation = R"(Reported by `spacklint checksum`, with what each mirror and URL answered.
Nothing unfetched counts as verified. It is a note where no run could do better, as for a manual
download that is in no mirror and no `--archives` folder. It is an error if every mirror and URL says
that the file is gone.)",
};

const RuleInfo kUnmigratedChecksum = {
    .name = "unmigrated-checksum",
    .topic = "downloads",
    .severity = Severity::Warning,
    .withholds_a_pass = true,
    .summary = "A digest could not be rewritten safely",
    .explanation = R"(Reported by `spacklint checksum migrate` when the obstacle is the recipe and
not the download: the digest is computed, or shares its variable with one that could not be
migrated, or the file could not be written. The finding gives the sha256 if it is known.)",
};

std::span<const RuleInfo* const> all_rules() {
  static const RuleInfo* const kRules[] = {
      &kDeadUrl,         &kMovedUrl,         &kHttpsAvailable,
      &kInconclusiveUrl, &kChecksumMismatch, &kHtmlInsteadOfArchive,
      &kGitTagMismatch,  &kUnverifiedSource, &kUnmigratedChecksum};
  return kRules;
}

}  // namespace spacklint::fetch
