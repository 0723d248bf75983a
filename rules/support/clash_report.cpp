#include "rules/support/clash_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/base/strings.h"

namespace spacklint {
namespace {

std::string role_of(const solve::Cause& cause) {
  if (!cause.variant().empty())
    return fmt::format("{} defines '{}' here", cause.package->name, cause.variant());
  if (cause.layer == solve::kDependsOn) {
    const auto* need = static_cast<const DependencyDirective*>(cause.directive);
    return fmt::format("needs {}", need->spec.text->value);
  }
  return fmt::format("a constraint in the recipe of {}", cause.package->name);
}

}  // namespace

std::string spec_of_witness(const std::string& package, const std::string& witness) {
  return package + (witness.empty() || witness.starts_with('@') ? "" : " ") + witness;
}

void add_witness(Finding& finding, const std::string& spec) {
  finding.details.emplace_back("witness", spec_of_witness(finding.package, spec));
}

void relate_cause(Finding& finding, const solve::Cause& cause, const Directive* shown) {
  for (const Directive* directive : directives_of(cause)) {
    if (directive != shown) relate(finding, directive->site, role_of(cause));
  }
}

std::string describe_needs(const LinkSubject& subject, const Clash& clash) {
  std::vector<std::string> parts;
  parts.reserve(clash.needs.size());
  for (const DependencyDirective* need : clash.needs) {
    parts.push_back(fmt::format(
        "{} needs {}",
        subject.recipe.owns(*need) ? fmt::format("line {}", need->site.line()) : "a base class",
        need->spec.text->value));
  }
  return fmt::format("{}", fmt::join(parts, " and "));
}

Finding& report_clash(LinkSubject& subject, const Clash& clash, std::string message,
                      std::string help) {
  std::string identity;
  for (const DependencyDirective* need : clash.needs)
    identity += fmt::format("{};", need->spec.text->value);
  for (const solve::Cause& cause : clash.causes) {
    if (cause.layer == solve::kDeclaredVersions)
      message += fmt::format(", given the versions that {} declares", cause.package->name);
  }
  Finding& finding = subject.report(clash.directive->site, std::move(message), std::move(help));
  // The identity leaves out the example configuration (the witness), which changes when a version
  // is added, so that a baseline still matches.
  if (clash.kind <= Clash::Kind::Forbidden) finding.identity = std::move(identity);
  if (clash.is_optional) finding.severity = Severity::Warning;
  for (const solve::Cause& cause : clash.causes) relate_cause(finding, cause, clash.directive);
  add_witness(finding, clash.witness);
  return finding;
}

}  // namespace spacklint
