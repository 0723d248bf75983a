#include "lint/repo/fact_store.h"
#include "lint/solve/defects.h"
#include "lint/solve/variants.h"
#include "lint/spec/architecture.h"
#include "rules/rule.h"
#include "rules/support/config_names.h"

namespace spacklint::rules::unknown_config_variant {
namespace {

bool has_any_package(const solve::Catalog& catalog, std::string_view variant) {
  const Index& index = catalog.index;
  const auto may_have = [&](const std::string& name) {
    const Summary* summary = index.summary(name);
    return summary != nullptr &&
           (contains(NameList::names_in(summary->variants), variant) ||
            (!summary->knows_variants && contains(index.outline(name)->file->text(), variant)));
  };
  return !catalog.is_complete() || std::ranges::any_of(index.names(), may_have);
}

Finding& report(LinkedConfigSubject& subject, const ConfiguredNode& at, Span span,
                std::string message, const std::optional<Suggestion>& meant,
                std::string other_help = "") {
  Finding& finding = subject.report(at.use.string->locate(span), std::move(message),
                                    meant ? did_you_mean(meant) : std::move(other_help));
  if (at.package != nullptr) finding.cause = at.package->name;
  if (!stops_spack(at.use.role) || at.package == nullptr) finding.severity = Severity::Warning;
  if (meant && meant->confident)
    subject.offer_fix(finding, Applicability::Unsafe, at.use.string->literal(span), meant->text);
  return finding;
}

void check_values(LinkedConfigSubject& subject, const ConfiguredNode& at,
                  const VariantConstraint& variant) {
  const auto definitions = at.package->recipe->definitions_of(variant.name);
  std::vector<std::string_view> known;
  for (const VariantDirective* definition : definitions)
    std::ranges::copy(definition->listed_values(), std::back_inserter(known));
  sort_unique(known);
  const std::vector<std::string_view> values = spacklint::values_of(variant);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (std::ranges::any_of(definitions,
                            [&](const auto* each) { return each->may_take(values[i]); }))
      continue;
    // A value with digits gets no suggestion, since numbers that look alike are different values
    // and not misspellings.
    const bool may_be_typo = !variant.is_boolean() && std::ranges::none_of(values[i], is_digit);
    report(
        subject, at, variant.is_boolean() ? variant.span : variant.span_of_value(i),
        fmt::format("{} cannot have {}", at.package->name, variant_text(variant.name, values[i])),
        may_be_typo ? suggest(values[i], known) : std::nullopt,
        fmt::format("its values are {}", some_of(known)));
  }
}

void check_variant(LinkedConfigSubject& subject, const ConfiguredNode& at,
                   const VariantConstraint& variant) {
  if (at.package == nullptr) {
    if (!has_any_package(*subject.catalog, variant.name))
      report(subject, at, variant.name_span,
             fmt::format("no package has a variant '{}'", variant.name), {});
    return;
  }
  const Outline* recipe = at.package->recipe;
  if (at.package->kind != solve::Package::Kind::Ordinary || !recipe->knows(kVariants)) return;
  if (recipe->has_variant(variant.name)) return check_values(subject, at, variant);
  Finding& finding = report(subject, at, variant.name_span,
                            fmt::format("{} has no variant '{}'", recipe->name, variant.name),
                            suggest(variant.name, recipe->variant_names()));
  const std::string& root = at.use.string->spec()->name;
  const std::string_view dependent = root.empty() ? std::string_view(at.use.receiver) : root;
  if (!at.node.direct || dependent.empty()) return;
  finding.identity = finding.message;
  finding.message +=
      solve::blame_on_percent(at.node, recipe, subject.catalog->index.outline(dependent));
}

void check(LinkedConfigSubject& subject) {
  for (const ConfiguredNode& at : configured_nodes(subject)) {
    for (const VariantConstraint& variant : at.node.variants) {
      if (!variant.propagates && !is_reserved_variant_name(variant.name))
        check_variant(subject, at, variant);
    }
    const Setting* target = at.node.setting(Setting::Kind::Target);
    if (target == nullptr || targets_in(target->value)) continue;
    // A newer Spack may know more targets, so an unknown target is reported only if it is a near
    // miss of a known one.
    if (const auto meant = suggest(target->value, target_names());
        meant && meant->confident &&
        std::ranges::count_if(target->value, is_digit) ==
            std::ranges::count_if(meant->text, is_digit) &&
        !is_digit(target->value.back()))
      report(subject, at, target->value_span, fmt::format("there is no target '{}'", target->value),
             meant);
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unknown-config-variant",
             .topic = kConfigTopic,
             .summary = "A variant or a value in configuration that its package does not have",
             .explanation = R"(
An unknown variant or value in a root or a requirement stops Spack, and is an error. In a
preference, a condition or an external it is a warning. Under `all`, a variant is reported only if
no package has it, and the finding is a warning. The unsafe fix corrects a near miss.)",
             .wrong = R"(
specs:
- zlib +shraed)",
             .right = R"(
specs:
- zlib +shared)"},
    .check = check};

}  // namespace spacklint::rules::unknown_config_variant
