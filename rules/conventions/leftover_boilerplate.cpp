#include "rules/rule.h"

namespace spacklint::rules::leftover_boilerplate {
namespace {

void check(Subject& subject) {
  const SourceFile& file = *subject.recipe.file;
  const bool has_fixme = search_file(file.text(), "FIXME: ") != std::string_view::npos;
  for (const std::string_view phrase :
       {"remove this boilerplate", "FIXME: Put", "FIXME: Add", "example.com", "github_user1"}) {
    if (!has_fixme && phrase.starts_with("FIXME: ")) continue;
    for (std::size_t at = search_file(file.text(), phrase); at != std::string_view::npos;
         at = search_file(file.text(), phrase, at + 1)) {
      subject.report({&file, Span::of(at, at + phrase.size())},
                     fmt::format("'{}' is left from the template of `spack create`", phrase));
    }
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "leftover-boilerplate",
     .topic = "conventions",
     .severity = Severity::Note,
     .summary = "Text left from the template of `spack create`",
     .explanation =
         R"(Such text marks a part of the recipe that was not filled in. Fill that part in, and remove the text.)",
     .wrong = R"(# FIXME: Add dependencies if required.)",
     .right = R"(depends_on("zlib"))"},
    check};

}  // namespace spacklint::rules::leftover_boilerplate
