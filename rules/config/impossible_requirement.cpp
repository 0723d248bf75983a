#include "rules/rule.h"
#include "rules/support/site_faults.h"

namespace spacklint::rules::impossible_requirement {
namespace {

void check(SiteSubject& subject) {
  for (const solve::Proof& proof : subject.site_faults().requirements) {
    const solve::Step& own = proof.front();
    Finding& finding =
        subject.report(own.place, fmt::format("{}, and so can never be concretized", own.text));
    add_proof(subject, finding, {proof.begin() + 1, proof.end()});
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "impossible-requirement",
                                   .topic = kConfigTopic,
                                   .summary = "A package's requirements that its recipe, or the "
                                              "rest of the configuration, rules out",
                                   .explanation = R"(
Every solve that needs the package fails, whether or not a root needs it today. The related lines
are the proof. The finding is a warning if a deprecated version, an installed compiler, or an
external or a setting in a scope that spacklint has not read might meet the requirements.)",
                                   .wrong = R"(
packages:
  zlib:
    require: "@1.2 +optimize")",
                                   .right = R"(
packages:
  zlib:
    require: "@1.3 +optimize")"},
                          .check = check};

}  // namespace spacklint::rules::impossible_requirement
