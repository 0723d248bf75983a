#include "rules/rule.h"
#include "rules/support/config_names.h"

namespace spacklint::rules::unknown_config_version {
namespace {

using Role = config::SpecUse::Role;

/// Those of its externals, and those that a spec defines.
bool is_configured(const LinkedConfigSubject& subject, const std::vector<ConfiguredNode>& nodes,
                   const ConfiguredNode& wanted) {
  return std::ranges::any_of(nodes, [&](const ConfiguredNode& at) {
    return at.package == wanted.package &&
           (at.use.role == Role::External || subject.contents.defines_version(at.use, at.node)) &&
           (at.node.versions.has_git_ref() || at.node.versions.intersects(wanted.node.versions));
  });
}

/// Such a package's versions are mostly those of the host's externals.
bool comes_with_host(const solve::Package& package) {
  return package.is_compiler() || solve::is_unbuildable(package.name) || package.releases.empty();
}

void check(LinkedConfigSubject& subject) {
  if (!subject.configuration.is_complete()) return;
  const std::vector<ConfiguredNode> nodes = configured_nodes(subject);
  for (const ConfiguredNode& at : nodes) {
    const solve::Package* package = at.package;
    const Role role = at.use.role;
    const auto is_wanted = [&](const solve::Release& release) {
      return at.node.versions.contains_key(release.key);
    };
    if (!(stops_spack(role) || role == Role::Preference || role == Role::Default) ||
        package == nullptr || package->kind != solve::Package::Kind::Ordinary ||
        package->has_other_versions || comes_with_host(*package) ||
        std::ranges::any_of(package->releases, is_wanted) || is_configured(subject, nodes, at))
      continue;
    const auto above = std::ranges::lower_bound(
        package->releases,
        at.node.versions.matches_nothing() ? VersionKey() : at.node.versions.ranges()[0].low, {},
        &solve::Release::key);
    Finding& finding = subject.report(
        at.use.string->locate(at.node.version_span),
        fmt::format("{} has no version {}", package->name,
                    at.use.string->part(at.node.version_span)),
        fmt::format("the nearest is {}",
                    (above != package->releases.end() ? *above : package->releases.back()).text));
    if (role == Role::Preference || !subject.configuration.is_environment())
      finding.severity = Severity::Warning;
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unknown-config-version",
             .topic = kConfigTopic,
             .summary = "A version in configuration that neither the recipe nor an external has",
             .explanation = R"(
In an environment it stops Spack, which is an error. In a scope it is a warning, since another scope
may have such an external. `@=` and git references define a version, and compilers are not judged.)",
             .wrong = R"(
specs:
- zlib@1.4)",
             .right = R"(
specs:
- zlib@1.3)"},
    .check = check};

}  // namespace spacklint::rules::unknown_config_version
