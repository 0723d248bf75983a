#include "trial/plan/spec_chooser.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "trial/plan/plan.h"

namespace spacklint::trial {
namespace {

std::string text_of(const std::string& pin, const Demand& demand) {
  return pin + demand.variants_text() + demand.dependencies_text();
}

const Spec* parse(const std::string& text) {
  const ParsedSpec& parsed = intern_spec(text, SpecSyntax::Current);
  return parsed.spec ? &*parsed.spec : nullptr;
}

std::string pin_of(const VersionDirective& version) { return "@=" + version.version.text(); }

/// The values to try for a variant, starting with its default.
std::vector<std::string_view> values_to_try(const VariantDirective& variant) {
  std::vector<std::string_view> values = {variant.default_value->value};
  if (variant.kind == VariantDirective::Kind::Boolean)
    values.insert(values.end(), {"True", "False"});
  // Start in the middle of the list. Lists of hardware go from old to new, and the two ends are the
  // least likely to be supported.
  const std::size_t count = variant.values.size();
  for (std::size_t i = 0; i < count; ++i)
    values.push_back(variant.values[(i + count / 2) % count].text->value);
  return values;
}

std::string spec_of(const Host& host) {
  return fmt::format("platform={} target={}:", host.platform, target_family(host));
}

}  // namespace

SpecChooser::SpecChooser(const Recipe& recipe, const Index& index, std::size_t host,
                         const solve::Catalog* catalog)
    : recipe_(recipe),
      configurations_(recipe, index),
      host_(kHosts[host]),
      host_bit_(static_cast<HostSet>(1U << host)),
      on_host_(parse(spec_of(host_))) {
  // Use the whole graph only if the catalog has this very recipe. It may have another of the same
  // name, if this one is shadowed or lies in no repository.
  const PackageFacts* solved = catalog != nullptr ? catalog->package(recipe.name).recipe : nullptr;
  if (solved != nullptr && solved->file->path() == recipe.file->path())
    gate_.emplace(*catalog, recipe.name, spec_of(host_));
  for (const VersionDirective* version : recipe.versions_on(host_bit_)) {
    if (!version->is_set("deprecated")) versions_.push_back(version);
  }
  std::ranges::stable_sort(versions_, std::greater(), [](const VersionDirective* directive) {
    const Version& version = directive->version;
    return std::tuple(directive->is_set("preferred"), !version.is_branch_like(),
                      !version.is_prerelease(), version.key());
  });
  find_defaults();
  expect_own_choices();
}

void SpecChooser::expect(const Goal& goal) {
  Demand demand;
  if (!read(goal, demand)) configurations_.expect(demand.parts());
}

std::optional<std::string> SpecChooser::read(const Goal& goal, Demand& demand) const {
  if (goal.unknown) return "its condition could not be worked out";
  for (const std::string& condition : goal.conditions) {
    if (auto why_not = demand.add(condition, recipe_, host_)) return why_not;
  }
  return std::nullopt;
}

std::optional<std::string> SpecChooser::spec_for(const Demand& demand) {
  return choose(demand, gate_ ? &*gate_ : nullptr);
}

std::optional<std::string> SpecChooser::choose(const Demand& demand, GraphGate* gate) {
  if (demand.versions().matches_nothing() || !allows("", demand)) return std::nullopt;
  const bool pins = demand.versions().is_constrained();
  for (const VersionDirective* version : versions_) {
    if (!demand.versions().contains(version->version)) continue;
    const std::string pin = pin_of(*version);
    if (!allows(pin, demand) || (gate != nullptr && !gate->lets_begin(text_of(pin, demand))))
      continue;
    if (const std::optional<Demand> whole = with_sticky_variants(pin, demand, gate)) {
      std::string spec = recipe_.name + text_of(pins ? pin : "", *whole);
      if (parse(spec) != nullptr && (gate == nullptr || gate->lets_pass(text_of(pin, *whole))))
        return spec;
    }
  }
  // No known version fits. If the recipe has versions that could not be evaluated and the demand
  // names none, leave the choice of version to Spack.
  if (pins || recipe_.knows(kVersions)) return std::nullopt;
  return recipe_.name + text_of("", demand);
}

std::string SpecChooser::why_forbidden(const Demand& demand) {
  if (recipe_.versions.empty()) return "the recipe has no version";
  for (const VersionDirective* version : recipe_.versions_on(host_bit_)) {
    if (version->is_set("deprecated") && demand.versions().contains(version->version) &&
        allows(pin_of(*version), demand)) {
      return "it needs a deprecated version";
    }
  }
  if (const std::optional<std::string> spec = nearby_spec_for(demand))
    return ruled_out_below(*spec);
  return fmt::format("the recipes forbid it for {}", host_.label);
}

bool SpecChooser::allows(const std::string& pin, const Demand& demand) {
  std::vector<const Spec*> specs = demand.parts();
  specs.push_back(on_host_);
  if (!pin.empty()) specs.push_back(parse(pin));
  return !contains(specs, nullptr) && configurations_.allows(specs);
}

void SpecChooser::expect_own_choices() {
  for (const VersionDirective* version : recipe_.versions) expect({"", {pin_of(*version)}});
  for (const VariantDirective* variant : recipe_.variants) {
    if (!variant->sticky || variant->default_value == nullptr) continue;
    for (const std::string_view value : values_to_try(*variant)) {
      if (const auto demand = with_value({}, *variant, value))
        configurations_.expect(demand->parts());
    }
  }
}

bool SpecChooser::applies(const VariantDirective& variant, const Spec& spec) const {
  return (variant.hosts & host_bit_) != 0 && variant.default_value != nullptr &&
         std::ranges::all_of(variant.when.parts, [&](const SpecText& part) {
           return part.spec() != nullptr && spec.satisfies(*part.spec());
         });
}

std::optional<Demand> SpecChooser::with_value(const Demand& demand, const VariantDirective& variant,
                                              std::string_view value) const {
  const std::string_view name = variant.name->value;
  Demand more = demand;
  const std::string setting = variant.kind == VariantDirective::Kind::Boolean
                                  ? fmt::format("{}{}", value == "True" ? '+' : '~', name)
                                  : variant_text(name, value);
  return more.add(setting, recipe_, host_) ? std::nullopt : std::optional(std::move(more));
}

/// Adds a value for each sticky variant whose default is forbidden, since Spack never moves a
/// sticky variant off its default by itself. For example, `+cuda` needs a `cuda_arch`.
std::optional<Demand> SpecChooser::with_sticky_variants(const std::string& pin, Demand demand,
                                                        GraphGate* gate) {
  Demand assumed = demand;
  for (const VariantDirective* variant : recipe_.variants) {
    if (!variant->sticky || assumed.mentions(std::string(variant->name->value))) continue;
    const Spec* so_far = parse(recipe_.name + text_of(pin, assumed));
    if (so_far == nullptr || !applies(*variant, *so_far)) continue;
    const std::vector<std::string_view> values = values_to_try(*variant);
    const auto value = std::ranges::find_if(values, [&](std::string_view candidate) {
      const std::optional<Demand> more = with_value(assumed, *variant, candidate);
      return more && allows(pin, *more) &&
             (gate == nullptr || gate->lets_begin(text_of(pin, *more)));
    });
    if (value == values.end()) return std::nullopt;
    assumed = with_value(assumed, *variant, *value).value_or(assumed);
    if (value != values.begin()) demand = with_value(demand, *variant, *value).value_or(demand);
  }
  return demand;
}

void SpecChooser::find_defaults() {
  if (versions_.empty()) return;
  const std::string pin = pin_of(*versions_.front());
  Demand all;
  defaults_ = parse(pin);
  // If several definitions of a variant apply, the last one counts.
  for (const std::string_view name : recipe_.variant_names(host_bit_)) {
    const VariantDefinitions declared = recipe_.definitions_of(name);
    const std::span definitions(declared);
    for (auto variant = definitions.rbegin(); variant != definitions.rend(); ++variant) {
      if (defaults_ == nullptr || !applies(**variant, *defaults_)) continue;
      all = with_value(all, **variant, (*variant)->default_value->value).value_or(all);
      break;
    }
  }
  defaults_ = parse(text_of(pin, all));
}

}  // namespace spacklint::trial
