#include "trial/plan/cover.h"

#include <fmt/core.h>

#include "lint/base/strings.h"
#include "lint/logic/configurations.h"
#include "trial/plan/demand.h"

namespace spacklint::trial {
namespace {

/// Turns demands on one recipe into specs that it allows.
class SpecChooser {
 public:
  SpecChooser(const Recipe& recipe, const Index& index, std::size_t host)
      : recipe_(recipe),
        configurations_(recipe, index),
        host_(kHosts[host]),
        host_bit_(static_cast<HostSet>(1U << host)),
        on_host_(
            parse(fmt::format("platform={} target={}:", host_.platform, target_family(host_)))) {
    for (const VersionDirective* version : recipe.versions_on(host_bit_)) {
      if (!version->is_set("deprecated")) versions_.push_back(version);
    }
    std::ranges::stable_sort(versions_, std::greater(), [](const VersionDirective* directive) {
      const Version& version = directive->version;
      return std::tuple(directive->is_set("preferred"), !version.is_branch_like(),
                        !version.is_prerelease(), std::string_view(version.key()));
    });
    find_defaults();
    expect_own_choices();
  }

  /// Says what will be asked for, which makes the asking much faster.
  void expect(const Goal& goal) {
    Demand demand;
    if (!read(goal, demand)) configurations_.expect(demand.parts());
  }

  /// The demand of a goal, or why it has none.
  std::optional<std::string> read(const Goal& goal, Demand& demand) const {
    if (goal.unknown) return "its condition could not be worked out";
    for (const std::string& condition : goal.conditions) {
      if (auto why_not = demand.add(condition, recipe_, host_)) return why_not;
    }
    return std::nullopt;
  }

  bool is_default(const Demand& demand) const { return defaults_ && demand.is_met_by(*defaults_); }

  /// Nothing if the recipes forbid it. A range of versions becomes the one that Spack likes best.
  std::optional<std::string> spec_for(const Demand& demand) {
    if (!allows("", demand)) return std::nullopt;
    const bool pins = demand.versions().is_constrained();
    for (const VersionDirective* version : versions_) {
      if (!demand.versions().contains(version->version)) continue;
      const std::string pin = pin_of(*version);
      if (!allows(pin, demand)) continue;
      if (const std::optional<Demand> whole = with_sticky_variants(pin, demand)) {
        const std::string spec = recipe_.name + text_of(pins ? pin : "", *whole);
        if (parse(spec) != nullptr) return spec;
      }
    }
    // Spack takes no deprecated version, but a recipe may have some that are not known here.
    if (pins || recipe_.knows(kVersions)) return std::nullopt;
    return recipe_.name + text_of("", demand);
  }

  std::string why_forbidden(const Demand& demand) {
    if (recipe_.versions.empty()) return "the recipe has no version";
    for (const VersionDirective* version : recipe_.versions_on(host_bit_)) {
      if (version->is_set("deprecated") && demand.versions().contains(version->version) &&
          allows(pin_of(*version), demand)) {
        return "it needs a deprecated version";
      }
    }
    return fmt::format("the recipes forbid it for {}", host_.label);
  }

 private:
  static std::string text_of(const std::string& pin, const Demand& demand) {
    return pin + demand.variants_text() + demand.dependencies_text();
  }

  static const Spec* parse(const std::string& text) {
    const ParsedSpec& parsed = intern_spec(text, SpecSyntax::Current);
    return parsed.spec ? &*parsed.spec : nullptr;
  }

  bool allows(const std::string& pin, const Demand& demand) {
    std::vector<const Spec*> specs = demand.parts();
    specs.push_back(on_host_);
    if (!pin.empty()) specs.push_back(parse(pin));
    return !contains(specs, nullptr) && configurations_.allows(specs);
  }

  static std::string pin_of(const VersionDirective& version) {
    return "@=" + version.version.text();
  }

  /// Its default first.
  static std::vector<std::string_view> values_to_try(const VariantDirective& variant) {
    std::vector<std::string_view> values = {variant.default_value->value};
    if (variant.kind == VariantDirective::Kind::Boolean)
      values.insert(values.end(), {"True", "False"});
    // Lists of hardware go from old to new, and the ends are the least likely to be supported.
    const std::size_t count = variant.values.size();
    for (std::size_t i = 0; i < count; ++i)
      values.push_back(variant.values[(i + count / 2) % count].text->value);
    return values;
  }

  void expect_own_choices() {
    for (const VersionDirective* version : recipe_.versions) expect({"", {pin_of(*version)}});
    for (const VariantDirective* variant : recipe_.variants) {
      if (!variant->sticky || variant->default_value == nullptr) continue;
      for (const std::string_view value : values_to_try(*variant)) {
        if (const auto demand = with_value({}, *variant, value))
          configurations_.expect(demand->parts());
      }
    }
  }

  bool applies(const VariantDirective& variant, const Spec& spec) const {
    return (variant.hosts & host_bit_) != 0 && variant.default_value != nullptr &&
           std::ranges::all_of(variant.when.parts, [&](const SpecText& part) {
             return part.spec() != nullptr && spec.satisfies(*part.spec());
           });
  }

  std::optional<Demand> with_value(const Demand& demand, const VariantDirective& variant,
                                   std::string_view value) const {
    const std::string_view name = variant.name->value;
    Demand more = demand;
    const std::string setting = variant.kind == VariantDirective::Kind::Boolean
                                    ? fmt::format("{}{}", value == "True" ? '+' : '~', name)
                                    : variant_setting(name, value);
    return more.add(setting, recipe_, host_) ? std::nullopt : std::optional(std::move(more));
  }

  /// Spack never moves a sticky variant off its default, so the spec must where the default is
  /// forbidden: `+cuda` needs a `cuda_arch`.
  std::optional<Demand> with_sticky_variants(const std::string& pin, Demand demand) {
    Demand assumed = demand;
    for (const VariantDirective* variant : recipe_.variants) {
      if (!variant->sticky || assumed.mentions(std::string(variant->name->value))) continue;
      const Spec* so_far = parse(recipe_.name + text_of(pin, assumed));
      if (so_far == nullptr || !applies(*variant, *so_far)) continue;
      const std::vector<std::string_view> values = values_to_try(*variant);
      const auto value = std::ranges::find_if(values, [&](std::string_view candidate) {
        const std::optional<Demand> more = with_value(assumed, *variant, candidate);
        return more && allows(pin, *more);
      });
      if (value == values.end()) return std::nullopt;
      assumed = with_value(assumed, *variant, *value).value_or(assumed);
      if (value != values.begin()) demand = with_value(demand, *variant, *value).value_or(demand);
    }
    return demand;
  }

  void find_defaults() {
    if (versions_.empty()) return;
    const std::string pin = pin_of(*versions_.front());
    Demand all;
    defaults_ = parse(pin);
    // Of two definitions that apply, the later counts.
    for (const std::string_view name : recipe_.variant_names(host_bit_)) {
      const std::vector<const VariantDirective*> definitions = recipe_.definitions_of(name);
      for (auto variant = definitions.rbegin(); variant != definitions.rend(); ++variant) {
        if (defaults_ == nullptr || !applies(**variant, *defaults_)) continue;
        all = with_value(all, **variant, (*variant)->default_value->value).value_or(all);
        break;
      }
    }
    defaults_ = parse(text_of(pin, all));
  }

  const Recipe& recipe_;
  Configurations configurations_;
  const Host& host_;
  HostSet host_bit_;
  const Spec* on_host_;
  /// Those that Spack would take, the best liked first.
  std::vector<const VersionDirective*> versions_;
  const Spec* defaults_ = nullptr;
};

/// The goals that one spec meets.
struct Group {
  Demand demand;
  Trial trial;
  /// It takes only what the defaults meet anyway.
  bool is_default = false;
};

}  // namespace

Plan cover_goals(const Recipe& recipe, const Index& index, std::size_t host,
                 std::span<const Goal> goals) {
  const auto trial_of = [&](std::string spec, std::string label) {
    return Trial{std::move(spec), recipe.name, &index, {std::move(label)}};
  };
  // Spack's own complaint about a recipe that cannot be read is worth having.
  if (recipe.problem) return {{trial_of(recipe.name, "default")}};

  Plan plan;
  SpecChooser chooser(recipe, index, host);
  for (const Goal& goal : goals) chooser.expect(goal);
  std::vector<Group> groups;
  if (std::optional<std::string> spec = chooser.spec_for({})) {
    groups.push_back({{}, trial_of(std::move(*spec), "default"), true});
  } else {
    plan.left_out.push_back({recipe.name, "default", chooser.why_forbidden({})});
  }
  for (const Goal& goal : goals) {
    Demand demand;
    std::optional<std::string> why_not = chooser.read(goal, demand);
    const std::optional<std::string> alone = why_not ? std::nullopt : chooser.spec_for(demand);
    if (!alone) {
      if (goal.optional) continue;
      plan.left_out.push_back(
          {recipe.name, goal.label, why_not ? *why_not : chooser.why_forbidden(demand)});
      continue;
    }
    const auto join = [&](Group& group) {
      if (group.is_default && !chooser.is_default(demand)) return false;
      std::optional<Demand> both = group.demand.joined_with(demand, recipe);
      std::optional<std::string> spec = both ? chooser.spec_for(*both) : std::nullopt;
      if (!both || !spec) return false;
      group.demand = std::move(*both);
      group.trial.spec = std::move(*spec);
      if (!contains(group.trial.covers, goal.label)) group.trial.covers.push_back(goal.label);
      return true;
    };
    if (std::ranges::none_of(groups, join))
      groups.push_back({demand, trial_of(*alone, goal.label)});
  }
  for (Group& group : groups) plan.trials.push_back(std::move(group.trial));
  return plan;
}

std::optional<Trial> trial_of_dependent(const Recipe& dependent, const Index& index,
                                        std::size_t host, std::string_view package) {
  SpecChooser chooser(dependent, index, host);
  std::optional<Trial> best;
  for (const DependencyDirective* dependency : dependent.dependencies) {
    const bool is_used = dependency->types != kTest && (dependency->hosts >> host & 1) != 0;
    if (dependency->name() != package || !is_used) continue;
    Demand demand;
    if (chooser.read(goal_of("", dependency->when), demand)) continue;
    const bool is_default = chooser.is_default(demand);
    if (best && !is_default) continue;
    if (std::optional<std::string> spec = chooser.spec_for(demand)) {
      best = {std::move(*spec), dependent.name, &index, {fmt::format("dependent of {}", package)}};
      if (is_default) break;
    }
  }
  return best;
}

}  // namespace spacklint::trial
