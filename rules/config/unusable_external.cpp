#include "rules/rule.h"
#include "rules/support/site_faults.h"

namespace spacklint::rules::unusable_external {
namespace {

using Kind = solve::Cause::Kind;

/// Whether the proof that some root is impossible already says that the external at `place` has no
/// compiler.
bool breaks_a_root(const solve::SiteFaults& faults, Place place) {
  return std::ranges::any_of(faults.impossible, [&](const solve::SiteFaults::Fault& fault) {
    return std::ranges::any_of(fault.proof, [&](const solve::Step& step) {
      return step.kind == Kind::BareExternal && step.place == place;
    });
  });
}

void check(SiteSubject& subject) {
  const solve::SiteFaults& faults = subject.site_faults();
  // One requirement under `packages: all:` may rule out dozens of externals. They share one
  // finding, so they are grouped by the requirement's place.
  std::map<std::pair<const SourceFile*, Span>, std::pair<Finding*, std::size_t>> by_requirement;
  for (const auto& [external, proof] : faults.externals) {
    const Place place = external->spec->node->place;
    const auto configured = std::ranges::find(proof, Kind::Configured, &solve::Step::kind);
    const bool is_configured = configured != proof.end();
    if (is_configured && breaks_a_root(faults, place)) continue;
    const Place cause = is_configured ? configured->place : place;
    auto& [finding, count] = by_requirement[{cause.file, cause.span}];
    if (count++ > 0) continue;
    finding = &subject.report(
        place,
        fmt::format("Spack can never use the external {}, which cannot meet {}",
                    trim(external->spec->text),
                    is_configured ? "the configured requirement" : "its recipe's requirement"),
        is_configured
            ? "require the compiler under `c`, `cxx` and `fortran` instead, or name it in "
              "the external's spec"
            : "change the external's spec so that it meets the requirement or avoids it");
    finding->identity = trim(external->spec->text);
    add_proof(subject, *finding, proof);
  }
  for (const auto& [cause, reported] : by_requirement) {
    if (const auto& [finding, count] = reported; count > 1)
      finding->message += fmt::format(" (nor can {})", count_of(count - 1, "other external"));
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unusable-external",
             .topic = kConfigTopic,
             .severity = Severity::Warning,
             .summary = "An external that a requirement rules out in every solve",
             .explanation = R"(
Since Spack 1.0 an external has no compiler unless its spec names one, so it cannot meet a `%gcc` that `all`
requires. The `requires` of its recipe bind it too: an external gcc that lists the language `d` needs a `%gcc`
of its own. Spack passes such an external over in silence, and then builds the package or fails. An external
that a requirement merely leaves aside, for its version or a variant, is not reported.)",
             .wrong = R"(
packages:
  zlib:
    require: "%gcc"
    externals:
    - {spec: zlib@1.3, prefix: /usr})",
             .right = R"(
packages:
  zlib:
    require: "%gcc"
    externals:
    - {spec: zlib@1.3 %gcc, prefix: /usr})"},
    .check = check};

}  // namespace spacklint::rules::unusable_external
