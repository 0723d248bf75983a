#include "lint/base/regex.h"
#include "rules/rule.h"
#include "rules/support/own_directives.h"

namespace spacklint::rules::misspelled_url {
namespace {

void check_url(Subject& subject, const Text& url, Place site) {
  static const Regex kStart(R"((\w+)(:/+|:|//)(?=\w))");
  if (url.value.starts_with("https://") || url.value.starts_with("http://")) return;
  const auto start = kStart.search(url.value, 0, Regex::Anchor::Start);
  if (!start) return;
  const std::string scheme = to_lower((*start)[1]);
  const std::string_view meant =
      edit_distance(scheme, "https") <= edit_distance(scheme, "http") ? "https" : "http";
  if (edit_distance(scheme, meant) > 1 || (scheme == meant && (*start)[2] == "://")) return;
  const Span span = Span::of(0, (*start)[0].size());
  subject.offer_fix(
      subject.report(url, span, site, fmt::format("no address begins with {}", (*start)[0]),
                     fmt::format("did you mean {}://?", meant)),
      Applicability::Unsafe, url, span, site, fmt::format("{}://", meant));
}

void check(Subject& subject) {
  for (const python::Binding& member : subject.recipe.evaluated->any().scope.bindings) {
    const Text* url = member.value.text();
    if (url != nullptr && url->origin.file == subject.recipe.file &&
        is_one_of(member.name, {"homepage", "url", "list_url", "git"}))
      check_url(subject, *url, url->origin);
  }
  for_each_own_source(subject.recipe, [&](const SourceDirective& directive) {
    for (const std::string_view name : {"url", "git"}) {
      if (const Text* url = directive.text(name)) check_url(subject, *url, directive.site);
    }
  });
}

}  // namespace

extern const Rule rule = {{.name = "misspelled-url",
                           .topic = "declarations",
                           .severity = Severity::Warning,
                           .summary = "An address whose scheme is a misspelling of `https://`",
                           .explanation = R"x(
Spack loads the recipe, and the link or the download fails later. The unsafe fix mends the scheme.)x",
                           .wrong = R"x(homepage = "hhttps://demo.test")x",
                           .right = R"x(homepage = "https://demo.test")x"},
                          check};

}  // namespace spacklint::rules::misspelled_url
