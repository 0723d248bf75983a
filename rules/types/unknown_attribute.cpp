#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::unknown_attribute {
namespace {

void check(LinkSubject& subject) {
  for (const MethodFault& fault : subject.shared<MissingMembers>().others)
    report_fault(subject, fault);
}

}  // namespace

extern const Rule rule = {{.name = "unknown-attribute",
                           .topic = "types",
                           .summary = "An attribute that the object does not have",
                           .explanation = R"(
Python raises AttributeError. spacklint knows the members of the package, its builder, specs,
versions, `env`, executables, lists of libraries, `os`, and Python's strings, lists and dicts, in
each release of the [target Spack](spack-versions.md). A package has its builder's members only in
the builder's hooks, and a builder reaches the package's through `self.pkg`. A member that any code
assigns, or asks for with `hasattr`, is left alone. A near miss is reported as `misspelled-name`.)",
                           .wrong = R"x(
def setup_build_environment(self, env):
    env.append("CFLAGS", "-fcommon"))x",
                           .right = R"x(
def setup_build_environment(self, env):
    env.append_flags("CFLAGS", "-fcommon"))x"},
                          check};

}  // namespace spacklint::rules::unknown_attribute
