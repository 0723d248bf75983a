#include "rules/fetch_subject.h"

namespace spacklint::rules::inconclusive_url {
namespace {

void check(UrlSubject& subject) {
  for (const UrlSubject::Group& group : subject.groups()) {
    std::map<std::string_view, UrlSubject::Group> by_doubt;
    for (const fetch::CheckedSource* one : group) {
      if (one->verdict == fetch::UrlVerdict::Inconclusive) by_doubt[one->doubt()].push_back(one);
    }
    for (const auto& [doubt, members] : by_doubt) {
      const fetch::Source& source = *members[0]->source;
      const bool was_asked = source.problem.empty();
      Finding& finding =
          subject.report(members, "could not check",
                         was_asked ? members[0]->telling_response().reason : source.problem,
                         was_asked && members.size() > 1);
      if (source.recipe->problem) finding.severity = Severity::Warning;
      if (doubt == to_string(fetch::Status::Private)) finding.help = kPrivateHelp;
    }
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "inconclusive-url",
                                   .topic = "urls",
                                   .severity = Severity::Note,
                                   .withholds_a_pass = true,
                                   .summary = "A URL could not be shown to be alive or dead",
                                   .explanation = R"(
Reported by `spacklint urls` for HTTP 401, 403, 429 and 5xx, a time-out, a refused connection, a
bad certificate, and a URL that was not asked. Many hosts treat checkers worse than people, so
this is a note. It is a warning for a recipe that could not be read at all.)"},
                          .check = check};

}  // namespace spacklint::rules::inconclusive_url
