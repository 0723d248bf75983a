#include "rules/rule.h"
#include "rules/support/names.h"
#include "rules/support/spec_mentions.h"

namespace spacklint::rules::version_list_matches_all {
namespace {

void check(Subject& subject) {
  for (const MentionedNode* each : subject.shared<Mentions>().with_unusual_versions) {
    const MentionedNode& at = *each;
    const Span span = at.node.version_span;
    const std::string_view list = at.mention.part(span);
    if (list.starts_with(':') && at.package == subject.recipe.name &&
        lacks_leading_zero(subject.recipe, list.substr(1))) {
      subject.report(*at.mention.text, span, at.mention.site,
                     fmt::format("@{} matches every release of {}", list, at.package),
                     fmt::format("did you mean '@:0.{}'?", list.substr(1)));
    }
    if (!contains(list, ",") || at.node.versions.has_git_ref() ||
        !at.node.versions.matches_everything())
      continue;
    auto items = split(list, ',');
    for (std::string_view& item : items) item = trim(item);
    if (items[0].starts_with(':')) std::swap(items[0], items[1]);
    const bool has_both_bounds =
        items.size() == 2 && items[0].ends_with(':') && items[1].starts_with(':');
    const std::string between =
        std::string(items[0]).append(items[1].substr(items[1].empty() ? 0 : 1));
    const auto range = has_both_bounds ? VersionRange::parse(between) : std::nullopt;
    const bool is_mendable = range && !range->is_empty();
    Finding& finding = subject.report(
        *at.mention.text, span, at.mention.site, fmt::format("@{} matches every version", list),
        is_mendable ? fmt::format("a comma means \"or\"; did you mean '@{}'?", between) : "");
    // There is no fix if both bounds are the same, as in `:2,2:`, which may be meant to exclude 2.
    if (is_mendable && items[0].substr(0, items[0].size() - 1) != items[1].substr(1))
      subject.offer_fix(finding, Applicability::Unsafe, *at.mention.text, span, at.mention.site,
                        between);
  }
}

}  // namespace

extern const Rule rule = {{.name = "version-list-matches-all",
                           .topic = "specs",
                           .summary = "A version list that excludes nothing",
                           .explanation = R"(
A comma is a union, not the "and" of Python's requirements, so `@3.14:,:4` is every version. `@:19`
is reported too if the package has a release 0.19 and all its releases start with `0.`, since that
range matches them all.)",
                           .wrong = R"(depends_on("python@3.8:,:3.12"))",
                           .right = R"(depends_on("python@3.8:3.12"))"},
                          check};

}  // namespace spacklint::rules::version_list_matches_all
