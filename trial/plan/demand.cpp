#include "trial/plan/demand.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/base/strings.h"
#include "lint/facts/condition.h"
#include "lint/spec/architecture.h"

namespace spacklint::trial {
namespace {

using Form = VariantConstraint::Form;

/// The circumstances for evaluating a condition when only the host is known, and nothing else about
/// the build.
class OnHost final : public Circumstances {
 public:
  OnHost(const Outline& package, const Host& host) : Circumstances(package), host_(host) {}

  Truth has_setting(const Setting& setting) const override {
    if (setting.kind != Setting::Kind::Target) return Circumstances::has_setting(setting);
    const std::optional<TargetSet> wanted = targets_in(setting.value);
    const std::optional<TargetSet> family = targets_in(fmt::format("{}:", target_family(host_)));
    return wanted && family && (*family & ~*wanted).none() ? Truth::Yes : Truth::Maybe;
  }

 private:
  HostSet hosts() const override {
    return 1U << (std::ranges::find(kHosts, host_.label, &Host::label) - kHosts.begin());
  }

  const Host& host_;
};

}  // namespace

std::string_view target_family(const Host& host) {
  if (host.machine == "arm64") return "aarch64";
  return host.machine == "AMD64" ? "x86_64" : host.machine;
}

std::optional<std::string> Demand::add(std::string_view condition, const Recipe& recipe,
                                       const Host& host) {
  const ParsedSpec& parsed = intern_spec(condition, recipe.spec_syntax());
  if (!parsed.spec) return "its condition is not a valid spec";
  const Spec& spec = *parsed.spec;
  if (!spec.name.empty() && spec.name != recipe.name) return "its condition names another package";
  if (contains(condition, "%")) return "it needs a particular compiler";
  for (const Setting& setting : spec.settings) {
    if (OnHost(recipe, host).has_setting(setting) != Truth::Yes)
      return fmt::format("it needs {}={}", setting.key, setting.value);
  }
  if (spec.versions.is_constrained()) {
    versions_ = versions_.is_constrained() ? versions_.intersection(spec.versions) : spec.versions;
  }
  for (const VariantConstraint& variant : spec.variants) {
    if (!add_variant(variant, recipe)) return "its condition contradicts itself";
  }
  parts_.push_back(&spec);
  if (!spec.dependencies.empty()) {
    dependencies_ += fmt::format(" {}", trim(condition.substr(condition.find('^'))));
  }
  return std::nullopt;
}

bool Demand::add_variant(const VariantConstraint& wanted, const Recipe& recipe) {
  if (wanted.form == Form::Present) return true;
  const auto [place, is_new] = variants_.emplace(wanted.name, wanted);
  VariantConstraint& held = place->second;
  if (is_new || (held.form == wanted.form && held.values == wanted.values)) return true;
  const auto is_multi = [](const VariantDirective* definition) {
    return definition->kind == VariantDirective::Kind::Multi;
  };
  if (held.form != Form::Contains || wanted.form != Form::Contains ||
      !std::ranges::all_of(recipe.definitions_of(wanted.name), is_multi)) {
    return false;
  }
  held.values.insert(held.values.end(), wanted.values.begin(), wanted.values.end());
  sort_unique(held.values);
  // Spack does not accept the value "none" together with other values.
  return !contains(held.values, "none");
}

std::optional<Demand> Demand::joined_with(const Demand& other, const Recipe& recipe) const {
  Demand both = *this;
  for (const Spec* part : other.parts_) {
    if (!contains(both.parts_, part)) both.parts_.push_back(part);
  }
  if (!other.dependencies_.empty()) {
    if (!dependencies_.empty() && dependencies_ != other.dependencies_) return std::nullopt;
    both.dependencies_ = other.dependencies_;
  }
  if (other.versions_.is_constrained()) {
    both.versions_ =
        versions_.is_constrained() ? versions_.intersection(other.versions_) : other.versions_;
  }
  for (const auto& [name, variant] : other.variants_) {
    if (!both.add_variant(variant, recipe)) return std::nullopt;
  }
  return both;
}

bool Demand::is_met_by(const Spec& defaults) const {
  Spec wanted{.versions = versions_};
  for (const auto& [name, variant] : variants_) wanted.variants.push_back(variant);
  return dependencies_.empty() && defaults.satisfies(wanted);
}

std::string Demand::variants_text() const {
  std::string switches;
  std::string settings;
  for (const auto& [name, variant] : variants_) {
    if (variant.is_boolean()) {
      switches += (variant.form == Form::Enabled ? "+" : "~") + name;
    } else {
      settings += " " + variant_text(variant.form == Form::Exactly ? name + ":" : name,
                                     fmt::format("{}", fmt::join(variant.values, ",")));
    }
  }
  return switches + settings;
}

}  // namespace spacklint::trial
