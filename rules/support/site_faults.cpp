#include "rules/support/site_faults.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/spec/compilers.h"

namespace spacklint {

using solve::Cause;

Place place_of(const config::Root& root) {
  const config::SpecString& named = *root.named();
  return named.locate(Span::of(0, named.text.size()));
}

std::string name_roots(const solve::SiteFaults::Fault& fault) {
  std::string first = fault.roots.front()->to_string();
  if (fault.roots.size() == 1) return first;
  return fmt::format("{} (and {})", first, count_of(fault.roots.size() - 1, "other root"));
}

const solve::Step* lack_of_external(const solve::Proof& proof) {
  const auto found = std::ranges::find(proof, Cause::Kind::NothingToUse, &solve::Step::kind);
  return found != proof.end() ? &*found : nullptr;
}

namespace {

/// Whether the step says that a package lacks a compiler, and its recipe declares no language.
bool lacks_languages(const SiteSubject& subject, const solve::Step& step) {
  return !step.name.empty() && subject.catalog->package(step.name).is_compiler() &&
         std::ranges::none_of(subject.catalog->package(step.package).needs,
                              [](const auto& need) { return is_language(need.first); });
}

}  // namespace

void add_proof(const SiteSubject& subject, Finding& finding, const solve::Proof& proof) {
  for (const solve::Step& step : proof) {
    finding.related.push_back(
        {step.place ? Location::of(step.place) : finding.location, step.text});
    if (!step.place) finding.related.back().location.source_line.clear();
    const bool rests_on_externals =
        step.kind == Cause::Kind::Externals || step.kind == Cause::Kind::NothingToUse;
    // Even a `packages::` that overrides the other scopes does not rule out a compiler, since Spack
    // also uses the compilers that it has installed.
    if (rests_on_externals && (!subject.configuration.is_sealed({"packages", step.package}) ||
                               subject.catalog->package(step.package).is_compiler())) {
      finding.severity = Severity::Warning;
      finding.help =
          "this may be no fault if a scope that spacklint has not read has a suitable external";
    } else if (step.kind == Cause::Kind::Sticky) {
      finding.severity = Severity::Warning;
      finding.help = fmt::format(
          "this is no fault if a scope that spacklint has not read sets the variant '{}'",
          step.name);
    } else if (step.kind == Cause::Kind::Compilers) {
      finding.severity = Severity::Warning;
      finding.help =
          "this is no fault if a suitable compiler is installed, or another scope has one";
    } else if (step.kind == Cause::Kind::OnlyIf && lacks_languages(subject, step)) {
      finding.help = fmt::format(
          "{} depends on no language, and so has no compiler; add lines such as "
          "depends_on(\"c\", type=\"build\") to its recipe",
          step.package);
    } else if (step.kind == Cause::Kind::Deprecated) {
      finding.severity = Severity::Warning;
      finding.help = "`config: {deprecated: true}` allows deprecated versions";
    }
  }
}

}  // namespace spacklint
