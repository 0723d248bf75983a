#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::missing_build_dependency {
namespace {

void check(LinkSubject& subject) {
  // Each missing dependency is reported once, since one `depends_on` fixes all its uses.
  std::set<std::string_view> seen;
  for (const MethodFailure& failure : subject.shared<Failures>().all) {
    // If some finding names a missing language, the vaguer finding that no language is a dependency
    // is left out. Its key in `seen` is "".
    if (const auto* need = failure.as<BuildNeed>(); need != nullptr && !language_of(*need).empty())
      seen.insert("");
  }
  for (const MethodFailure& failure : subject.shared<Failures>().all) {
    const auto* need = failure.as<BuildNeed>();
    if (need == nullptr) continue;
    const std::string_view language = language_of(*need);
    const bool is_compiler = need->kind == BuildNeed::Kind::Language || !language.empty();
    if (!seen.insert(is_compiler ? language : need->name).second) continue;
    const std::string_view package = is_compiler            ? language
                                     : need->name == "make" ? "gmake"
                                                            : need->name;
    const bool is_named =
        failure.remedies.empty() &&
        (is_compiler ? !language.empty() : subject.view.is_known_package(package));
    report_failure(
        subject, failure,
        !is_compiler ? fmt::format("'{}' is used where no dependency sets it", need->name)
        : language.empty()
            ? "the compiler is used where no language is a dependency"
            : fmt::format("{} is used where {} is not a dependency", need->place.text(), language),
        need->name == "gmake" ? "use make()"
        : is_named            ? fmt::format("add depends_on(\"{}\", type=\"build\")", package)
                              : "");
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "missing-build-dependency",
     .topic = "methods",
     .summary = "A compiler or a build tool that is used without a dependency on it",
     .explanation = R"(
Since Spack 1.0, `spack_cc`, `self.compiler.fc` and their kin exist only with a dependency on that
language, and `make` and `ninja` raise without one on `gmake` or `ninja`. `cmake`, `python` and other
globals are set by the package of that tool, and only for its direct dependents. Where a property raises
AttributeError in this way, Spack falls back to its own default in silence.)",
     .wrong = R"x(
depends_on("c", type="build")

def setup_build_environment(self, env):
    env.set("FC", spack_fc))x",
     .right = R"x(
depends_on("c", type="build")
depends_on("fortran", type="build")

def setup_build_environment(self, env):
    env.set("FC", spack_fc))x"},
    check};

}  // namespace spacklint::rules::missing_build_dependency
