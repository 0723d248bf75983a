#include "lint/python/nodes.h"
#include "rules/rule.h"
#include "rules/support/own_directives.h"

namespace spacklint::rules::insecure_url {
namespace {

void check_url(Subject& subject, std::string_view url, Place place) {
  const std::string_view scheme = url.substr(0, url.find("://"));
  if (!is_one_of(scheme, {"http", "ftp", "git"}) || scheme == url ||
      place.file != subject.recipe.file)
    return;
  subject.report(place, fmt::format("{} is not encrypted", url),
                 scheme == "http" ? "`spacklint urls` finds out whether https works" : "");
}

void check(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  for (const OwnClass& own : subject.own_classes()) {
    for (const ClassMember& member : own.members) {
      if (!is_one_of(member.name, {"homepage", "url", "urls", "list_url", "git", "svn", "hg",
                                   "url_for_version"}))
        continue;
      member.node->walk([&](const python::Node& node) {
        if (node.kind == python::Kind::String || node.kind == python::Kind::FormatString)
          check_url(subject, content_of(tree, node), tree.place(node));
      });
    }
  }
  for_each_own_source(subject.recipe, [&](const SourceDirective& directive) {
    for (const std::string_view name : {"url", "git", "svn", "hg"}) {
      if (const Text* url = directive.text(name)) check_url(subject, url->value, url->origin);
    }
  });
  for (const PatchDirective* patch : subject.recipe.patches)
    check_url(subject, patch->location->value, patch->location->origin);
}

}  // namespace

extern const Rule rule = {{.name = "insecure-url",
                           .topic = "declarations",
                           .severity = Severity::Warning,
                           .on_by_default = false,
                           .summary = "A URL that is not encrypted",
                           .explanation = R"(
`http:`, `ftp:` and `git:` can be read and altered on the way. Checksums protect archives, and some
hosts offer nothing else, so this is policy and is off by default.)",
                           .wrong = R"(list_url = "http://demo.test/releases")",
                           .right = R"(list_url = "https://demo.test/releases")"},
                          check};

}  // namespace spacklint::rules::insecure_url
