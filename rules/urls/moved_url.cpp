#include "rules/fetch_subject.h"

namespace spacklint::rules::moved_url {
namespace {

void check(UrlSubject& subject) {
  for (const fetch::Move& move : subject.moves()) {
    if (!move.shown.only_https) subject.report(move, "has moved to " + move.shown.target);
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "moved-url",
                                   .topic = "urls",
                                   .severity = Severity::Warning,
                                   .summary = "A URL redirects permanently",
                                   .explanation = R"(
Reported by `spacklint urls` for HTTP 301 and 308. The old URL works only as long as someone keeps
the redirect. There is a fix if one edit moves every URL made from that text. It is unsafe, since a
lapsed domain redirects too. The finding is a note if only some of the URLs that the recipe makes
from the same text have moved.)"},
                          .check = check};

}  // namespace spacklint::rules::moved_url
