#include "rules/rule.h"
#include "rules/support/config_names.h"
#include "rules/support/site_faults.h"

namespace spacklint::rules::missing_external {
namespace {

/// Reports each compiler that a root or a requirement asks for and that no external provides. This
/// is no error: the solver assumes that such a compiler is installed, since sites build their own.
void note_expected_compilers(SiteSubject& subject) {
  std::set<std::string> seen;
  for (const auto& [use, node] : subject.site().expected_compilers()) {
    const Span span =
        Span::of(node->name_span.begin, std::max(node->name_span.end, node->version_span.end));
    const std::string name(use->string->part(span));
    if (!stops_spack(use->role) || !seen.insert(name).second) continue;
    Finding& finding = subject.report(
        use->string->locate(span),
        fmt::format(
            "no external is {}, so Spack can compile with it only if it is installed already",
            name),
        "list it as an external, unless it is built first or another scope has it");
    finding.severity = subject.configuration.is_sealed({"packages", node->name}) ? Severity::Warning
                                                                                 : Severity::Note;
  }
}

void check(SiteSubject& subject) {
  if (subject.catalog != nullptr) note_expected_compilers(subject);
  for (const solve::SiteFaults::Fault& fault : subject.site_faults().impossible) {
    const solve::Step* lack = lack_of_external(fault.proof);
    if (lack == nullptr) continue;
    Finding& finding = subject.report(
        lack->place, fmt::format("{}, but {} needs it", lack->text, name_roots(fault)));
    finding.identity = lack->package;
    relate(finding, place_of(*fault.roots.front()), "this is the root");
    add_proof(subject, finding, fault.proof);
    // Drop the related places that repeat the finding's own. `buildable: false` on a virtual gives
    // one such step for each provider.
    std::erase_if(finding.related, [&](const Related& each) {
      return each.location.path == finding.location.path &&
             each.location.bytes == finding.location.bytes;
    });
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "missing-external",
             .topic = kConfigTopic,
             .summary = "`buildable: false`, with nothing to use, on a package that a root needs",
             .explanation = R"(
The finding is usually a warning, because your machine's own configuration might have an external.
It is an error only if `packages::` overrides that configuration and the package is not a compiler.
A package that no root needs is not reported.

A compiler that a root or a requirement asks for, and that none of the listed compilers satisfies,
gets a note. Spack 1.x does not build that compiler in the same solve. With `packages::`, the note
becomes a warning.)",
             .wrong = R"(
specs: [cmake]
packages:
  cmake:
    buildable: false)",
             .right = R"(
specs: [cmake]
packages:
  cmake:
    buildable: false
    externals:
    - {spec: cmake@3.25.1, prefix: /usr})"},
    .check = check};

}  // namespace spacklint::rules::missing_external
