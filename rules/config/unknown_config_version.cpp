#include "rules/rule.h"
#include "rules/support/config_names.h"

namespace spacklint::rules::unknown_config_version {
namespace {

using Role = config::SpecUse::Role;

/// Whether the configuration itself supplies a version that `wanted` accepts, through an external
/// or through a spec that defines a new version.
bool is_configured(const LinkedConfigSubject& subject, const std::vector<ConfiguredNode>& nodes,
                   const ConfiguredNode& wanted) {
  return std::ranges::any_of(nodes, [&](const ConfiguredNode& at) {
    return at.package == wanted.package &&
           (at.use.role == Role::External || subject.contents.defines_version(at.use, at.node)) &&
           (at.node.versions.has_git_ref() || at.node.versions.intersects(wanted.node.versions));
  });
}

/// Whether the package usually comes with the host, as a compiler does. Its versions are then those
/// of the host's externals, and need not be in its recipe.
bool comes_with_host(const solve::Package& package) {
  return package.is_compiler() || solve::is_unbuildable(package.name) || package.releases.empty();
}

VersionKey lowest_of(const ConfiguredNode& at) {
  return at.node.versions.matches_nothing() ? VersionKey() : at.node.versions.ranges()[0].low;
}

Finding& report(LinkedConfigSubject& subject, const ConfiguredNode& at) {
  const std::vector<solve::Release>& releases = at.package->releases;
  auto nearest = std::ranges::lower_bound(releases, lowest_of(at), {}, &solve::Release::key);
  if (nearest != releases.begin() &&
      (nearest == releases.end() || is_ahead_of(*at.package->recipe, lowest_of(at))))
    --nearest;
  Finding& finding = subject.report(at.use.string->locate(at.node.version_span),
                                    fmt::format("{} has no version {}", at.package->name,
                                                at.use.string->part(at.node.version_span)),
                                    fmt::format("the nearest is {}", nearest->text));
  finding.cause = at.package->name;
  if (at.use.role == Role::Preference || !subject.configuration.is_environment())
    finding.severity = Severity::Warning;
  return finding;
}

void check(LinkedConfigSubject& subject) {
  if (!subject.configuration.is_complete()) return;
  const std::vector<ConfiguredNode> nodes = configured_nodes(subject);
  std::vector<const ConfiguredNode*> unknown;
  std::set<std::string_view> ahead;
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
    unknown.push_back(&at);
    if (is_ahead_of(*package->recipe, lowest_of(at))) ahead.emplace(package->name);
  }
  if (ahead.size() < kFewestAhead) ahead.clear();
  std::vector<std::string> examples;
  for (const ConfiguredNode* at : unknown) {
    if (!ahead.contains(at->package->name)) {
      report(subject, *at);
    } else {
      examples.push_back(
          fmt::format("{}@{}", at->package->name, at->use.string->part(at->node.version_span)));
    }
  }
  if (examples.empty()) return;
  const auto is_ahead = [&](const ConfiguredNode* at) { return ahead.contains(at->package->name); };
  Finding& finding = report(subject, **std::ranges::find_if(unknown, is_ahead));
  finding.message = fmt::format(
      "the recipes at hand are older than this configuration, which asks for {} that they do not "
      "have yet: {}",
      count_of(examples.size(), "version"), some_of(examples));
  finding.help = "give --repo the repositories that it was written for";
  for (const ConfiguredNode* at : unknown) {
    if (is_ahead(at)) relate(finding, at->use.string->locate(at->node.version_span), "this is one");
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unknown-config-version",
             .topic = kConfigTopic,
             .summary = "A version in configuration that neither the recipe nor an external has",
             .explanation = R"(
An unknown version in an environment stops Spack, and is an error. In a preference it is only a
warning. In a scope it is a warning too, since another scope may have an external of that version.
`@=` and git references define a version, and compilers are not judged. If three packages or more
are asked for at versions above all that their recipes have, one finding says that the recipes at
hand are too old.)",
             .wrong = R"(
specs:
- zlib@1.4)",
             .right = R"(
specs:
- zlib@1.3)"},
    .check = check};

}  // namespace spacklint::rules::unknown_config_version
