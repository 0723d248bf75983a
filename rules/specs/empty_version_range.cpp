#include "rules/rule.h"
#include "rules/support/spec_mentions.h"

namespace spacklint::rules::empty_version_range {
namespace {

bool has_two_bounds(std::string_view list) {
  return list.size() > 2 && contains(list.substr(1, list.size() - 2), ":");
}

void check(Subject& subject) {
  for (const MentionedNode* each : subject.shared<Mentions>().with_unusual_versions) {
    const MentionedNode& at = *each;
    const std::string_view list = at.mention.part(at.node.version_span);
    const bool may_have_one = at.node.versions.matches_nothing() || contains(list, ",");
    if (!may_have_one || !has_two_bounds(list) || at.node.versions.has_git_ref()) continue;
    for (const std::string_view item : split(list, ',')) {
      const auto range = VersionRange::parse(item);
      const std::size_t begin = item.data() - at.mention.text->value.data();
      const Span span = Span::of(begin, begin + item.size());
      if (range && range->is_empty() && at.mention.spells_out(span)) {
        subject.report(*at.mention.text, span, at.mention.site,
                       fmt::format("no version lies in the range {}", trim(item)),
                       "the lower bound comes first");
      }
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "empty-version-range",
                           .topic = "specs",
                           .summary = "A version range that holds nothing",
                           .explanation = R"(
Spack rejects most ranges that are the wrong way round, and `invalid-spec` reports those. It
accepts a reversed range whose bounds are neighbours, but such a range matches no version.)",
                           .wrong = R"(depends_on("zlib", when="@1.3:1.2"))",
                           .right = R"(depends_on("zlib", when="@1.2:1.3"))"},
                          check};

}  // namespace spacklint::rules::empty_version_range
