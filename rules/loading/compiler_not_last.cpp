#include "rules/rule.h"
#include "rules/support/compiler_order.h"

namespace spacklint::rules::compiler_not_last {
namespace {

void check(LinkSubject& subject) {
  if (!subject.is_current() || !subject.recipe.has_implicit_import) return;
  const api::Target& target = subject.recipe.target;
  for (const Mention& mention : subject.shared<Mentions>().all) {
    if (mention.spec() == nullptr) continue;
    for (const AfterCompiler& after : find_after_compilers(mention)) {
      if (!has_old_order(subject, mention, after)) continue;
      const std::string fault = fmt::format("'{}' is about the compiler {}, not the package",
                                            mention.part(after.rest), after.compiler_node->name);
      Finding& finding = subject.report(
          *mention.text, after.rest, mention.site,
          fmt::format("{} (in {})", fault, api::describe(target.releases & api::kSince1)),
          "put it before the '%', which means the same in every release");
      finding.identity = fault;
      // The fix is safe only if the user has stated the releases of Spack, since nothing else shows
      // that the recipe was written for Spack 0.x.
      offer_new_order(subject, finding,
                      target.is_stated ? Applicability::Safe : Applicability::Unsafe, mention,
                      after);
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "compiler-not-last",
                           .topic = "loading",
                           .summary = "A spec whose meaning changed with Spack 1.0",
                           .explanation = R"(
In `%gcc +cuda`, Spack 0.x gave `+cuda` to the package, and 1.x gives it to GCC. This is reported in
repositories of API 1 whose target is Spack 1.x, unless only the compiler has the variant. The fix puts
the compiler last; it is safe if `--spack-version` or the setting names the target. Under API 2,
`unknown-variant` reports a variant that the compiler lacks.)"},
                          check};

}  // namespace spacklint::rules::compiler_not_last
