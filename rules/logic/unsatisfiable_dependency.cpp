#include "rules/rule.h"
#include "rules/support/clash_report.h"

namespace spacklint::rules::unsatisfiable_dependency {
namespace {

void check(LinkSubject& subject) {
  for (const Clash& clash : subject.clashes()) {
    if (clash.kind != Clash::Kind::Forbidden) continue;
    const auto limit = std::find_if(
        clash.causes.begin(), clash.causes.end(),
        [](const solve::Cause& cause) { return cause.layer == solve::kDependencyConstraints; });
    report_clash(subject, clash,
                 fmt::format("for {}, {}, which {} rules out",
                             spec_of_witness(subject.recipe.name, clash.witness),
                             describe_needs(subject, clash), limit->package->name),
                 "ask for what the dependency offers, or state the limit with conflicts()");
  }
}

}  // namespace

extern const Rule rule = {{.name = "unsatisfiable-dependency",
                           .topic = "logic",
                           .summary = "A dependency is asked for something that its recipe forbids",
                           .explanation = R"(
The dependency has the variant or the value only in other versions, or rules the combination out by
a `conflicts` or a `requires`. The finding is an error if a whole version or variant value can never
be concretized. It is a warning if only some combinations of version and variant cannot. Where the
proof needs a declared version, the message says so.)",
                           .wrong = R"(depends_on("zlib@1.2 +optimize"))",
                           .right = R"(depends_on("zlib@1.3 +optimize"))"},
                          check};

}  // namespace spacklint::rules::unsatisfiable_dependency
