#include "rules/rule.h"
#include "rules/support/config_names.h"

namespace spacklint::rules::idle_selector {
namespace {

void report(LinkedConfigSubject& subject, const config::SpecString& selector, Span span,
            const std::string& lack, const Suggestion& meant) {
  Finding& finding = subject.report(
      selector.locate(span), fmt::format("{}, so this selects nothing", lack), did_you_mean(meant));
  finding.cause = selector.part(span);
  subject.offer_fix(finding, Applicability::Unsafe, selector.literal(span), meant.text);
}

void check_node(LinkedConfigSubject& subject, const config::SpecString& selector,
                const Spec& node) {
  if (node.name.empty() || node.direct) return;
  const solve::Package& package = subject.catalog->package(node.name);
  if (package.kind == solve::Package::Kind::Missing) {
    const auto meant = plainly_meant_package(subject.catalog->index, node.name);
    if (meant && meant->confident)
      report(subject, selector, node.name_span, fmt::format("there is no package '{}'", node.name),
             *meant);
  }
  if (package.kind != solve::Package::Kind::Ordinary || !package.recipe->knows(kVariants)) return;
  for (const VariantConstraint& variant : node.variants) {
    if (package.recipe->has_variant(variant.name) || is_reserved_variant_name(variant.name))
      continue;
    const auto meant = suggest(variant.name, package.recipe->variant_names());
    if (meant && meant->confident)
      report(subject, selector, variant.name_span,
             fmt::format("{} has no variant '{}'", node.name, variant.name), *meant);
  }
}

void check(LinkedConfigSubject& subject) {
  if (subject.catalog == nullptr) return;
  for (const config::SpecString& selector : subject.projections().selectors) {
    if (const Spec* spec = selector.spec())
      spec->for_each_node([&](const Spec& node) { check_node(subject, selector, node); });
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "idle-selector",
             .topic = kConfigTopic,
             .severity = Severity::Warning,
             .summary = "A misspelt spec in the settings of modules, views or projections",
             .explanation = R"(
Specs choose which installed packages get a module, a setting, a suffix, a projection or a place in
a view. One with a misspelt package or variant matches nothing, and Spack says nothing. Only near
misses are reported, since an installed package may outlive its recipe. The unsafe fix corrects the
name.)",
             .wrong = R"(
modules:
  default:
    tcl: {exclude: [pyhton]})",
             .right = R"(
modules:
  default:
    tcl: {exclude: [python]})"},
    .check = check};

}  // namespace spacklint::rules::idle_selector
