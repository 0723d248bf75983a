#include "rules/rule.h"
#include "rules/support/spec_mentions.h"

namespace spacklint::rules::variant_on_virtual {
namespace {

void check(LinkSubject& subject) {
  for (const MentionedNode* each : subject.shared<Mentions>().with_variants) {
    const MentionedNode& at = *each;
    if (at.mention.role != Mention::Role::Dependency || at.parent != nullptr ||
        !subject.index.is_virtual(at.package)) {
      continue;
    }
    subject.report(
        *at.mention.text, at.node.variants[0].span, at.mention.site,
        fmt::format("{} is a virtual, and has no variants", at.package),
        fmt::format("constrain each provider, with when=\"^[virtuals={}] provider\"", at.package));
  }
}

}  // namespace

extern const Rule rule = {{.name = "variant-on-virtual",
                           .topic = "specs",
                           .summary = "A variant on a virtual dependency",
                           .explanation = R"(
Variants belong to the providers, and Spack does not pass the constraint on to them.)",
                           .wrong = R"(depends_on("mpi+cuda"))",
                           .right = R"(
depends_on("mpi")
depends_on("mpich+cuda", when="^[virtuals=mpi] mpich"))"},
                          check};

}  // namespace spacklint::rules::variant_on_virtual
