#include "installed/failure_cause.h"
#include "rules/support/new_dependency.h"
#include "rules/trial_subject.h"

namespace spacklint::rules::trial_build_failed {
namespace {

using namespace installed;

void report_cause(TrialSubject& subject, const BuiltRecipe& built, const FailureCause& cause) {
  using Kind = FailureCause::Kind;
  std::vector<NewDependency> wanted;
  wanted.reserve(cause.packages.size());
  for (const std::string& package : cause.packages)
    wanted.push_back({{package}, cause.need.types, cause.need.bounds.as_spack_range()});
  const std::string given = built.graph.nodes[cause.node].label();
  if (cause.kind != Kind::Undeclared) wanted.front().names = built.names_of(cause.node);
  Finding& finding = subject.report(
      cause.kind == Kind::Undeclared ? fmt::format("it needs {}, but does not depend on {}",
                                                   cause.sought, fmt::join(cause.packages, ", "))
      : cause.kind == Kind::WrongVersion
          ? fmt::format("it needs {}, but its spec has {}", cause.sought, given)
          : fmt::format("it does not find {}, though it depends on {}", cause.sought, given));
  if (const Place line = line_about(built, wanted.front().names))
    finding.location = Location::of(line);
  if (cause.kind == Kind::NotFound) {
    finding.help =
        "check the dependency's type, version and variants, or tell the build where it lies";
  } else if (cause.kind == Kind::Undeclared || !wanted.front().range.empty()) {
    offer_dependencies(finding, built, wanted);
  }
}

void report_option(TrialSubject& subject, const BuiltRecipe& built, const std::string& option) {
  Finding& finding = subject.report(fmt::format("the project has no option '{}'", option));
  finding.help = "correct its name, or pass it only to the versions that have it";
  const MethodUses methods = find_method_uses(*built.recipe);
  if (const Place place = built.place_of_option(option, methods))
    finding.location = Location::of(place_in(*built.recipe, place));
}

void check(TrialSubject& subject) {
  if (!subject.failed_itself(trial::Outcome::BuildFailed)) return;
  const trial::TrialVerdict& verdict = subject.failure.verdict;
  const Index& index = *subject.failure.trial->index;
  try {
    const ConcreteGraph graph = ConcreteGraph::of_spec_file(verdict.concrete);
    const BuiltRecipe built(graph, index.recipe(graph.nodes.front().name), index);
    // An exception in the recipe's own code has nothing to do with what the build printed before.
    const bool is_from_tool = verdict.error == "ProcessError" && !verdict.in_tests;
    if (const auto cause =
            find_failure_cause(is_from_tool ? verdict.output : verdict.message, built))
      return report_cause(subject, built, *cause);
    if (const std::string option = refused_option(verdict.output);
        !option.empty() && built.recipe != nullptr)
      return report_option(subject, built, option);
  } catch (
      const Error&) {  // NOLINT(bugprone-empty-catch): without a spec, Spack's own words serve.
  }
  subject.report();
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "trial-build-failed",
             .topic = "trial",
             .summary = "The package does not build, install or pass its tests",
             .explanation = R"(
The finding points at the recipe's line that was running, or at the class if the build system's own
code was. It quotes the first errors of the log. If the log shows that a language, a program, a
header, a library or a module is missing or too old, the finding names the package and gives the
`depends_on` to add. The finding is a warning if the base revision was tried too, and fails in the
same way.)"},
    .check = check};

}  // namespace spacklint::rules::trial_build_failed
