#include "lint/base/regex.h"
#include "rules/rule.h"
#include "rules/support/spec_mentions.h"

namespace spacklint::rules::padded_range {
namespace {

void check(Subject& subject) {
  static const Regex kPadded(R"((?:^|(?<=,))([^:,]*):(\d+(?:\.\d+)*?)(?:\.9{2,})+(?=,|$))");
  for (const MentionedNode& at : subject.shared<Mentions>().nodes) {
    const Mention& mention = at.mention;
    const std::string_view list =
        at.node.versions.is_constrained() ? mention.part(at.node.version_span) : "";
    if (!contains(list, ".99") || !mention.spells_out(at.node.version_span)) continue;
    for (const Regex::Groups& range : kPadded.search_all(list)) {
      const std::string_view low = range[1];
      const std::string_view high = range[2];
      // If the lower bound is in the nineties too, as in `1.90:1.99`, the nines are real release
      // numbers and not padding.
      if (low.size() > high.size() + 2 && low.starts_with(fmt::format("{}.9", high)) &&
          is_digit(low[high.size() + 2]))
        continue;
      const bool is_series =
          low == high || low == fmt::format("{}.0", high) || low == fmt::format("{}.0.0", high);
      const std::string meant = is_series ? std::string(high) : fmt::format("{}:{}", low, high);
      const auto begin = static_cast<std::size_t>(range[0].data() - mention.text->value.data());
      const Span span = Span::of(begin, begin + range[0].size());
      subject.offer_fix(
          subject.report(
              *mention.text, span, mention.site,
              fmt::format("the nines in {} are needless, since @:{} already includes every {}.x",
                          range[0], high, high),
              fmt::format("write {}", meant)),
          Applicability::Unsafe, *mention.text, span, mention.site, meant);
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "padded-range",
                           .topic = kReviewTopic,
                           .severity = Severity::Note,
                           .on_by_default = false,
                           .summary = "A version range that ends in `.99`",
                           .explanation = R"x(
`@:1.2` already includes every 1.2.x, so the `.99` in `@:1.2.99` is needless. The fix takes the
nines out. It is unsafe since a release 1.2.100 would then be in the range. Source: the notes on
updates in spack-packages, "Version range notation".)x",
                           .wrong = R"x(depends_on("zlib@:1.2.99"))x",
                           .right = R"x(depends_on("zlib@:1.2"))x"},
                          check};

}  // namespace spacklint::rules::padded_range
