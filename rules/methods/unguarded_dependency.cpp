#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::unguarded_dependency {
namespace {

/// The virtual among the recipe's dependencies that `name` provides; empty if there is none.
std::string_view virtual_provided_by(const LinkSubject& subject, std::string_view name) {
  const Outline* provider = subject.view.outline_of(name);
  if (provider == nullptr) return "";
  const auto needed = subject.recipe.dependency_names();
  for (const std::string_view provided : provider->provided_names()) {
    if (contains(needed, provided)) return provided;
  }
  return "";
}

void check(LinkSubject& subject) {
  // Only the first failing read of each dependency in a method is reported.
  std::set<std::pair<const MethodEntry*, std::string_view>> seen;
  for (const MethodFailure& failure : subject.shared<Failures>().all) {
    const auto* use = failure.as<SpecUse>();
    if (use == nullptr || use->kind != SpecUse::Kind::Lookup ||
        !seen.emplace(use->entry, use->text->value).second)
      continue;
    const std::string_view name = use->text->value;
    const bool is_declared = contains(subject.recipe.dependency_names(), name);
    const std::string_view provided = is_declared ? "" : virtual_provided_by(subject, name);
    Finding& finding = report_failure(
        subject, failure,
        provided.empty() ? fmt::format("this raises KeyError where {} is not a dependency", name)
                         : fmt::format("this raises KeyError where {} has another provider than {}",
                                       provided, name),
        is_declared        ? "test the dependency's condition first"
        : provided.empty() ? "add a depends_on"
                           : fmt::format("read spec[\"{}\"]", provided));
    if (use->is_implied) relate(finding, use->text->locate(), "the name comes from here");
    if (!is_declared) finding.severity = Severity::Warning;
  }
}

}  // namespace

extern const Rule rule = {{.name = "unguarded-dependency",
                           .topic = "methods",
                           .summary = "A dependency that is read in a configuration that lacks it",
                           .explanation = R"(
`spec["x"]` raises KeyError where x is not a dependency. The finding gives a version and variants
with which Spack reaches the line, and no `depends_on` brings x, either directly or through a
dependency with its default variants. A virtual brings only what all its providers do, so `mpi`
does not stand for `hwloc`, nor `zlib-api` for `zlib`. The finding is a warning if the recipe has
no `depends_on` for x at all, as when it counts on a provider or another dependency to bring x.
[Methods](methods.md) says what is proved and what is passed over.)",
                           .wrong = R"x(
variant("zlib", default=False, description="Compress")
depends_on("zlib", when="+zlib")

def configure_args(self):
    return [f"--with-z={self.spec['zlib'].prefix}"])x",
                           .right = R"x(
variant("zlib", default=False, description="Compress")
depends_on("zlib", when="+zlib")

def configure_args(self):
    return [f"--with-z={self.spec['zlib'].prefix}"] if self.spec.satisfies("+zlib") else [])x"},
                          check};

}  // namespace spacklint::rules::unguarded_dependency
