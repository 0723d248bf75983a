#include "lint/python/nodes.h"
#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::unbound_local {
namespace {

void check(LinkSubject& subject) {
  // Only the first read of each name in a function is reported.
  std::set<std::pair<const python::Node*, std::string_view>> seen;
  const auto is_first = [&](const python::Raise& fault) {
    return seen.emplace(function_around(*subject.recipe.syntax, fault.place.span), fault.name)
        .second;
  };
  for (const MethodFault& read : subject.methods().faults) {
    if (read.raise.cause == python::Raise::Cause::Unbound && read.reach.guard == nullptr &&
        is_first(read.raise))
      report_fault(subject, read);
  }
  for (const MethodFailure& failure : subject.shared<Failures>().all) {
    const auto* read = failure.as<MethodFault>();
    if (read != nullptr && read->raise.cause == python::Raise::Cause::Unbound &&
        is_first(read->raise))
      report_failure(subject, failure, read->raise.message, "set it on every path");
  }
}

}  // namespace

extern const Rule rule = {{.name = "unbound-local",
                           .topic = "methods",
                           .summary = "A local that is read where it has not been set",
                           .explanation = R"(
Python raises UnboundLocalError. The finding gives a configuration that skips every assignment. Branches
that cover all values of a variant count as complete.)",
                           .wrong = R"x(
def install(self, spec, prefix):
    if spec.satisfies("@2:"):
        folder = "dist"
    install_tree(folder, prefix))x",
                           .right = R"x(
def install(self, spec, prefix):
    folder = "dist" if spec.satisfies("@2:") else "out"
    install_tree(folder, prefix))x"},
                          check};

}  // namespace spacklint::rules::unbound_local
