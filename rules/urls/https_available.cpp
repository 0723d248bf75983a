#include "rules/fetch_subject.h"

namespace spacklint::rules::https_available {
namespace {

void check(UrlSubject& subject) {
  for (const fetch::Move& move : subject.moves()) {
    if (move.shown.only_https) subject.report(move, "also works as https");
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "https-available",
                                   .topic = "urls",
                                   .severity = Severity::Warning,
                                   .summary = "An http URL also works as https",
                                   .explanation = R"(
Reported by `spacklint urls`. Anyone on the way can read and change what is sent over http. The fix
is safe if the server itself redirects to https, or announces the same size for both. The finding
is a note if only some of the URLs that the recipe makes from the same text work as https.)"},
                          .check = check};

}  // namespace spacklint::rules::https_available
