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

/// Whether every build is as the preference wants, although the package lacks the variant: the
/// feature is turned off, or it is a dependency that the package always has.
bool is_met_anyway(const Outline& recipe, const VariantConstraint& variant, const Index& index) {
  if (!variant.is_boolean()) return false;
  if (spacklint::values_of(variant).front() == "False") return true;
  return std::ranges::any_of(index.facts(recipe.name)->dependencies_on(variant.name),
                             [](const auto* line) { return line->when.parts.empty(); });
}

bool is_never_built(const config::Configuration& configuration, std::string_view package) {
  const std::vector<config::Value> values =
      configuration.values({"packages", package, "buildable"});
  return !values.empty() && values.front().is_certain && values.front().node->is_boolean(false);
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
  const auto meant = suggest(variant.name, recipe->variant_names());
  Finding& finding =
      report(subject, at, variant.name_span,
             fmt::format("{} has no variant '{}'", recipe->name, variant.name), meant);
  const bool is_idle =
      at.use.role == config::SpecUse::Role::Default && !(meant && meant->confident);
  finding.is_left_over = is_idle && !at.node.direct;
  if (is_idle && (is_met_anyway(*recipe, variant, subject.catalog->index) ||
                  is_never_built(subject.configuration, recipe->name)))
    finding.severity = Severity::Note;
  const std::string& root = at.use.string->spec()->name;
  const std::string_view dependent = root.empty() ? std::string_view(at.use.receiver) : root;
  if (!at.node.direct || dependent.empty()) return;
  finding.identity = finding.message;
  finding.message +=
      solve::blame_on_percent(at.node, recipe, subject.catalog->index.outline(dependent));
}

/// The target that an unknown one is a misspelling of. A newer Spack may know more targets, which
/// mostly differ from known ones in their digits, so only a near miss in the letters counts.
std::optional<Suggestion> meant_target(std::string_view name) {
  if (name.empty() || targets_in(name)) return std::nullopt;
  auto meant = suggest(name, target_names());
  const auto digits_of = [](std::string text) {
    std::erase_if(text, std::not_fn(is_digit));
    return text;
  };
  return meant && meant->confident && digits_of(std::string(name)) == digits_of(meant->text)
             ? meant
             : std::nullopt;
}

void check_preferred_targets(LinkedConfigSubject& subject) {
  for (const config::Value& item : subject.configuration.items({"packages", "all", "target"})) {
    const Text& name = item.node->text;
    const auto meant = meant_target(name.value);
    if (!meant) continue;
    Finding& finding = subject.report(
        item.node->place, fmt::format("there is no target '{}'", name.value), did_you_mean(meant));
    finding.severity = Severity::Warning;
    subject.offer_fix(finding, Applicability::Unsafe, name.literal(), meant->text);
  }
}

void check(LinkedConfigSubject& subject) {
  for (const ConfiguredNode& at : configured_nodes(subject)) {
    for (const VariantConstraint& variant : at.node.variants) {
      if (!variant.propagates && !is_reserved_variant_name(variant.name))
        check_variant(subject, at, variant);
    }
    const Setting* target = at.node.setting(Setting::Kind::Target);
    if (const auto meant = target != nullptr ? meant_target(target->value) : std::nullopt)
      report(subject, at, target->value_span, fmt::format("there is no target '{}'", target->value),
             meant);
  }
  check_preferred_targets(subject);
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unknown-config-variant",
             .topic = kConfigTopic,
             .summary = "A variant or a value in configuration that its package does not have",
             .explanation = R"(
An unknown variant or value in a root or a requirement stops Spack, and is an error. In a
preference, a condition or an external it is a warning. Under `variants`, one that is no near miss
is a note if it is turned off, if the package always has a dependency of that name, or if the
package is not buildable. Otherwise it is a [leftover](repositories.md#leftovers).
Under `all`, a variant is reported only if no package has it, and the
finding is a warning. A near miss of a target is reported too. The unsafe fix corrects a near miss.)",
             .wrong = R"(
specs:
- zlib +shraed)",
             .right = R"(
specs:
- zlib +shared)"},
    .check = check};

}  // namespace spacklint::rules::unknown_config_variant
