#include "rules/rule.h"
#include "rules/support/spec_mentions.h"

namespace spacklint::rules::propagation_in_directive {
namespace {

void check(Subject& subject) {
  for (const MentionedNode* at : subject.shared<Mentions>().with_variants) {
    const Mention& mention = at->mention;
    for (const VariantConstraint& variant : at->node.variants) {
      if (mention.role != Mention::Role::Dependency || !variant.propagates) continue;
      const std::string_view written = mention.part(variant.span);
      const std::string meant =
          variant.is_boolean() ? std::string(written.substr(1)) : replace_all(written, "==", "=");
      subject.offer_fix(
          subject.report(*mention.text, variant.span, mention.site,
                         fmt::format("a recipe cannot propagate the variant '{}'", variant.name),
                         fmt::format("write {}", meant)),
          Applicability::Unsafe, *mention.text, variant.span, mention.site, meant);
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "propagation-in-directive",
                           .topic = "specs",
                           .severity = Severity::Warning,
                           .summary = "`++`, `~~` or `==` on a variant in `depends_on`",
                           .explanation = R"x(
Spack supports the propagation of a variant on the command line, and not in a recipe. The unsafe fix
sets the variant on the dependency alone.)x",
                           .wrong = R"x(depends_on("zlib~~shared"))x",
                           .right = R"x(depends_on("zlib~shared"))x"},
                          check};

}  // namespace spacklint::rules::propagation_in_directive
